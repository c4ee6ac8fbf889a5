// stress: castle
// verdict: runtime-error
// prints: [-Wreturn-type]
// prints: --sanitize
#include "parts/castle.h"

// The optimizer treats the end of this function as unreachable.
int solve_without_return() { solve_castle(); }

int main() { solve_without_return(); }
