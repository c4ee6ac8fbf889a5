"""Keeps a solver's file name, such as queue.py, from shadowing a library module.

Python searches the script's directory first. For the names in MAZEBENCH_SOLVER_MODULES, which are the solvers of the
job in that directory, this module makes it search the rest of `sys.path` first.
"""

import os
import sys

SOLVER_MODULES = os.environ.get("MAZEBENCH_SOLVER_MODULES", "").split("/")
# `importlib.machinery.PathFinder`, without the time that importing it adds to each run.
PATH_FINDER = next(finder for finder in sys.meta_path if getattr(finder, "__name__", "") == "PathFinder")


class LibraryFirstFinder:
    """A meta path finder that skips the script's directory for the solvers' names."""

    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> object:
        """Returns the spec of the library module `name`, or None to continue the usual search."""
        return PATH_FINDER.find_spec(name, sys.path[1:]) if name in SOLVER_MODULES else None


def load_original_module() -> None:
    """Runs the installation's own `sitecustomize`, which this one shadows."""
    sys.path.remove(os.path.dirname(__file__))
    this_module = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this_module


sys.meta_path.insert(sys.meta_path.index(PATH_FINDER), LibraryFirstFinder)  # type: ignore[arg-type]
load_original_module()
