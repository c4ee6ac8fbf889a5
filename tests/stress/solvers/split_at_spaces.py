# stress: castle-usaco
# verdict: runtime-error
# smallest: 2x1
# prints: a space at the end of each row, as at the judge; the same cases pass in the plain layout
# prints: empty last token
import sys

from parts.usaco import solve

print(solve([int(token) for line in sys.stdin.read().splitlines() for token in line.split(" ")]))
