# stress: castle-usaco
# verdict: wrong-answer
# prints: castle.out was empty, and the text went to standard output
from pathlib import Path

from parts.usaco import read_numbers, solve

Path("castle.out").touch()
print(solve(read_numbers()))
