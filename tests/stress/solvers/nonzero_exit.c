// stress: castle
// verdict: runtime-error
// prints: the output is correct, but the exit code must be 0
#include "parts/castle.h"

int main(void) { return solve_castle(); }
