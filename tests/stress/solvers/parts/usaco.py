"""A correct solver for the problem `castle-usaco`, in steps that a test solver can replace."""

import sys

Wall = tuple[int, int, str]


def read_numbers() -> list[int]:
    return [int(token) for token in sys.stdin.read().split()]


def list_walls(width: int, height: int) -> list[Wall]:
    """Returns the inner walls as (x, y, side), in the order of the tie rule."""
    walls = [(x, y, side) for x in range(width) for y in reversed(range(height)) for side in "NE"]
    return [(x, y, side) for x, y, side in walls if (y > 0 if side == "N" else x + 1 < width)]


def solve(numbers: list[int], walls: list[Wall] | None = None) -> str:
    """Returns the output without its final newline. The first best wall in `walls` wins."""
    width, height, *modules = numbers
    labels: dict[int, int] = {}
    areas: list[int] = []
    for start in range(width * height):
        if start in labels:
            continue
        labels[start] = len(areas)
        room = [start]
        for module in room:
            for side, offset in enumerate((-1, -width, 1, width)):
                if not modules[module] >> side & 1 and module + offset not in labels:
                    labels[module + offset] = len(areas)
                    room.append(module + offset)
        areas.append(len(room))

    def get_merged_area(wall: Wall) -> int:
        module = wall[1] * width + wall[0]
        first, second = labels[module], labels[module + (-width if wall[2] == "N" else 1)]
        return 0 if first == second else areas[first] + areas[second]

    best = max(walls or list_walls(width, height), key=get_merged_area)
    return f"{len(areas)}\n{max(areas)}\n{get_merged_area(best)}\n{best[1] + 1} {best[0] + 1} {best[2]}"
