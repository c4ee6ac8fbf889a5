// stress: castle
// verdict: ok
// prints: C++
#include <vector>

#include "parts/castle.h"

using namespace std;

// This name is ambiguous with std::size since C++17.
int size;

int main() { size = solve_castle(); }
