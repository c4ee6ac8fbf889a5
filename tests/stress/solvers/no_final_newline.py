# stress: castle-usaco --cases 5
# verdict: presentation-error
# prints: does not end with a newline
from parts.usaco import read_numbers, solve

print(solve(read_numbers()), end="")
