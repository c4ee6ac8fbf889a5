# stress: castle
# verdict: runtime-error
# prints: sys.setrecursionlimit
import sys

height, width, *modules = map(int, sys.stdin.read().split())
visited: set[int] = set()


def measure_room(module: int) -> int:
    if module in visited:
        return 0
    visited.add(module)
    offsets = [offset for side, offset in enumerate((-1, -width, 1, width)) if not modules[module] >> side & 1]
    return 1 + sum(measure_room(module + offset) for offset in offsets)


areas = [area for area in map(measure_room, range(width * height)) if area]
print(len(areas), max(areas), sep="\n")
