"""Times cc3d and OpenCV beside mazebench, on one thread and the same cases.

    pip install -r benches/requirements.txt
    python3 benches/peers.py target/release/mazebench

Only a peer's labelling call is on the clock. Building its input, and counting and measuring its regions, are not.
"""

import csv
import io
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

import cc3d
import cv2
import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]
Answer = tuple[int, int]
ROUNDS = 7
LOADS = [("slash", 75, 500), ("slash", 2000, 2), ("castle", 50, 1000), ("castle", 2000, 2)]


@dataclass
class Peer:
    name: str
    convert: Callable[[Grid], Grid]
    label: Callable[[Grid], Grid]
    answer: Callable[[Grid], Answer]


def read(puzzle: str, text: str, side: int) -> Iterator[Grid]:
    """Mazes as booleans, true for a slash, and castles as module numbers."""
    words = text.split()
    if puzzle == "castle":
        yield from np.array(words, np.uint16).reshape(-1, side * side + 2)[:, 2:].reshape(-1, side, side)
        return
    for start in range(2, len(words) - 2, side + 2):
        cells = np.frombuffer("".join(words[start : start + side]).encode(), np.uint8)
        yield cells.reshape(side, side) == ord("/")


def census(labels: Grid, outside: list[Grid], scale: float = 1) -> Answer:
    """The number of labels that are in none of `outside`, and the size of the largest."""
    sizes = np.bincount(labels.ravel(), minlength=int(max([labels.max(), *(part.max() for part in outside)])) + 1)
    for part in outside:
        sizes[part] = 0
    return int(np.count_nonzero(sizes)), round(float(sizes.max()) * scale)


def direction_bit(dx: int, dy: int, connectivity: Any) -> int:
    """cc3d's bit for a step, read off the graph of two neighbours."""
    pair = np.arange(1, 10, dtype=np.uint8).reshape(3, 3)
    pair[1 + dy, 1 + dx] = pair[1, 1]
    return int(cc3d.voxel_connectivity_graph(pair.T, connectivity=connectivity)[1, 1])


def graph(shape: tuple[int, ...], links: list[tuple[int, int, Grid]], connectivity: Any) -> Grid:
    """A graph from masks of the nodes that are linked to their neighbour at (dx, dy)."""
    nodes = np.zeros(shape, np.uint8)
    for dx, dy, mask in links:
        y, x = np.nonzero(mask)
        nodes[y, x] |= direction_bit(dx, dy, connectivity)
        nodes[y + dy, x + dx] |= direction_bit(-dx, -dy, connectivity)
    return nodes.T


def castle_graph(modules: Grid) -> Grid:
    return graph(modules.shape, [(1, 0, modules & 4 == 0), (0, 1, modules & 8 == 0)], 4)


def maze_graph(slashes: Grid) -> Grid:
    """A node where a corridor crosses the line between two rows, and a column more on each side for the border."""
    cells = np.pad(slashes, ((0, 0), (1, 1)), "edge")
    left, right = cells[:, :-1], cells[:, 1:]
    across = np.pad(~left & right, ((0, 1), (0, 0))) | np.pad(left & ~right, ((1, 0), (0, 0)))
    links = [(1, 0, across), (1, 1, ~left & ~right), (-1, 1, np.pad(left & right, ((0, 0), (1, 0))))]
    return graph((cells.shape[0] + 1, cells.shape[1]), links, 8)


def castle_image(modules: Grid) -> Grid:
    image = np.zeros((2 * modules.shape[0], 2 * modules.shape[1]), np.uint8)
    image[::2, ::2], image[::2, 1::2], image[1::2, ::2] = 1, modules & 4 == 0, modules & 8 == 0
    return image


def maze_image(slashes: Grid) -> Grid:
    """3 x 3 pixels a cell, so that a triangle is three of them."""
    backslash = 1 - np.eye(3, dtype=np.uint8)
    return (np.kron(slashes, backslash[::-1]) + np.kron(~slashes, backslash)).astype(np.uint8)


def border(labels: Grid) -> list[Grid]:
    return [labels[0], labels[-1], labels[:, 0], labels[:, -1]]


def opencv(algorithm: int, image: Grid) -> Grid:
    return cv2.connectedComponentsWithAlgorithm(image, 4, cv2.CV_32S, algorithm)[1]


def cc3d_labels(connectivity: Any, nodes: Grid) -> Grid:
    return np.asarray(cc3d.color_connectivity_graph(nodes, connectivity=connectivity))


def peers(puzzle: str) -> Iterator[Peer]:
    if puzzle == "slash":
        yield Peer("cc3d", maze_graph, partial(cc3d_labels, 8), lambda labels: census(labels, border(labels), 2))
    else:
        yield Peer("cc3d", castle_graph, partial(cc3d_labels, 4), lambda labels: census(labels, []))
    for name, algorithm in [("OpenCV SAUF", cv2.CCL_SAUF), ("OpenCV Spaghetti", cv2.CCL_SPAGHETTI)]:
        label = partial(opencv, algorithm)
        if puzzle == "slash":
            yield Peer(name, maze_image, label, lambda labels: census(labels, border(labels), 1 / 3))
        else:
            yield Peer(name, castle_image, label, lambda labels: census(labels[::2, ::2], []))


def compare(binary: str, puzzle: str, side: int, cases: int) -> dict[str, float]:
    """The best nanoseconds a cell of each solver."""

    def run(arguments: str, text: str = "") -> str:
        return subprocess.run([binary, *arguments.split()], input=text, text=True, capture_output=True, check=True).stdout

    text = run(f"gen {puzzle} --family uniform --density 0.5 --size {side}x{side} --cases {cases}")
    contest = [(peer, [peer.convert(grid) for grid in read(puzzle, text, side)]) for peer in peers(puzzle)]
    times: dict[str, list[int]] = {}
    for _ in range(ROUNDS):
        rows = list(csv.DictReader(io.StringIO(run(f"solve {puzzle} -j 1 --csv -", text))))
        times.setdefault("mazebench", []).append(sum(int(row["solve_ns"]) for row in rows))
        for peer, inputs in contest:
            total = 0
            for grid, row in zip(inputs, rows, strict=True):
                start = time.perf_counter_ns()
                labels = peer.label(grid)
                total += time.perf_counter_ns() - start
                if peer.answer(labels) != (int(row["count"]), int(row["largest"])):
                    sys.exit(f"{peer.name} disagrees on {row['case']}: {peer.answer(labels)}")
            times.setdefault(peer.name, []).append(total)
    return {name: min(rounds) / (cases * side * side) for name, rounds in times.items()}


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cv2.setNumThreads(1)
    print(f"cc3d {version('connected-components-3d')}, OpenCV {cv2.__version__}; nanoseconds a cell\n")
    for index, (puzzle, side, cases) in enumerate(LOADS):
        times = compare(sys.argv[1], puzzle, side, cases)
        if index == 0:
            print("| cases |", " | ".join(times), "| lead |\n|---|" + "--:|" * (len(times) + 1))
        lead = min(cost for name, cost in times.items() if name != "mazebench") / times["mazebench"]
        print(f"| {puzzle} {side}x{side} |", " | ".join(f"{cost:.3g}" for cost in times.values()), f"| {lead:.0f}x |")


if __name__ == "__main__":
    main()
