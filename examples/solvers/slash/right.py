# Draws the maze at three pixels a cell and fills it. Slow, but right.
#
# stress: slash
# verdict: ok

import sys

Pixel = tuple[int, int]


def loop_lengths(rows: list[str]) -> list[int]:
    width, height = 3 * len(rows[0]), 3 * len(rows)
    free = {
        (x, y)
        for y in range(height)
        for x in range(width)
        if x % 3 != (2 - y % 3 if rows[y // 3][x // 3] == "/" else y % 3)
    }
    lengths = []
    while free:
        region: list[Pixel] = [free.pop()]
        for x, y in region:
            found = free & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            free -= found
            region += found
        if all(0 < x < width - 1 and 0 < y < height - 1 for x, y in region):
            lengths.append(len(region) // 3)
    return lengths


def main() -> None:
    words = iter(sys.stdin.read().split())
    number = 0
    while next(words) != "0":
        loops = loop_lengths([next(words) for _ in range(int(next(words)))])
        number += 1
        print(f"Maze #{number}:")
        if loops:
            print(f"{len(loops)} Cycles; the longest has length {max(loops)}.\n")
        else:
            print("There are no cycles.\n")


main()
