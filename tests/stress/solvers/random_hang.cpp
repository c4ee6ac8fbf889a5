// stress: castle --time-limit 500ms
// verdict: time-limit (flaky)
// prints: another run on this input passed
#include <random>

#include "parts/castle.h"

int main() {
    volatile bool is_hung = std::random_device{}() % 20 == 0;
    while (is_hung) {
    }
    solve_castle();
}
