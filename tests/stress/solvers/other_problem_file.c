// stress: castle
// verdict: wrong-answer
// prints: castle.in, which exists only for the problem castle-usaco
#include "parts/castle.h"

int main(void) {
    if (freopen("castle.in", "r", stdin)) solve_castle();
    return 0;
}
