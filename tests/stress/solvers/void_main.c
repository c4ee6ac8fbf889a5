// stress: castle
// verdict: runtime-error
// prints: `void main` leaves the exit code undefined
#include "parts/castle.h"

// The exit code is whatever the last call left in the return register.
void main(void) { solve_castle(); }
