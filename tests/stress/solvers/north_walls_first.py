# stress: castle-usaco
# verdict: wrong-answer
# prints: an equally good wall
# prints: the tie rule: among the best walls
from parts.usaco import list_walls, read_numbers, solve

numbers = read_numbers()
# All north walls of a column precede its east walls.
walls = sorted(list_walls(*numbers[:2]), key=lambda wall: (wall[0], wall[2] == "E"))
print(solve(numbers, walls))
