# Uses the files of IOI 1994, and names the last best wall from its far side, which that judge accepts.
#
# stress: castle-ioi
# verdict: ok

from pathlib import Path


def main() -> None:
    height, width, *walls = map(int, Path("INPUT.TXT").read_text().split())
    rooms = [{at} for at in range(width * height)]
    standing: list[tuple[int, int, str]] = []
    for at, sides in enumerate(walls):
        for bit, other, side in [(4, at + 1, "W"), (8, at + width, "N")]:
            if not sides & bit:
                small, large = sorted([rooms[at], rooms[other]], key=len)
                large |= small
                for module in small:
                    rooms[module] = large
            elif other < len(walls) and (side == "N" or other % width > 0):
                standing.append((at, other, side))
    _, at, side = max(
        (len(rooms[a]) + len(rooms[b]), b, side)
        for a, b, side in standing
        if rooms[a] is not rooms[b]
    )
    count, largest = len(set(map(id, rooms))), max(map(len, rooms))
    wall = f"{at // width + 1} {at % width + 1} {side}"
    Path("OUTPUT.TXT").write_text(f"{count}\n{largest}\n{wall}\n")


main()
