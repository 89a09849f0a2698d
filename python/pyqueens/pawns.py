"""The maximum queens problem: a pawn between two queens stops them attacking, so how few pawns will do?

>>> count(8, queens=9, pawns=1)
128
>>> fewest(5, queens=6).pawns
3
>>> build(4, 10).queens
10

A board has `rows` by `cols` squares, and is square if `cols` is left out. Its `surface` is "plane", "cylinder", "torus"
or "mobius". `queens` is by default the most that fit. `threads`, `seconds` and `progress` are as for `pyqueens.count`.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _native
from ._arguments import whole
from ._progress import Shown, running
from ._solution import LARGEST_PRINTED

__all__ = ["Arrangement", "build", "count", "fewest"]


@dataclass(frozen=True, repr=False)
class Arrangement:
    """A board of queens and pawns, and how good it is. `print` shows it, and a notebook draws it."""

    rows: tuple[str, ...]
    """Each row, in `Q`, `P` and `.`."""
    surface: str
    queens: int
    pawns: int
    lower_bound: int
    """It is proved that no fewer pawns than this will do."""
    pattern: str | None
    """The pattern that `build` used."""

    @property
    def proved(self) -> bool:
        """Whether it is proved that no arrangement has fewer pawns."""
        return self.pawns == self.lower_bound

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        standing = "proved fewest" if self.proved else f"at least {self.lower_bound} needed"
        board = f"{len(self.rows)}×{len(self.rows[0])} {self.surface}"
        return f"<{board}: queens={self.queens}, pawns={self.pawns}, {standing}>"

    def _repr_svg_(self) -> str | None:
        sides = len(self.rows), len(self.rows[0])
        if max(sides) > LARGEST_PRINTED:
            return None
        squares = ((row, column, letter) for row, text in enumerate(self.rows) for column, letter in enumerate(text))
        pieces = [square for square in squares if square[2] != "."]
        return _native.draw(sides, pieces, [], self.surface, "" if self.proved else "not proved fewest")


def count(
    rows: int,
    cols: int | None = None,
    *,
    queens: int | None = None,
    pawns: int | None = None,
    surface: str = "plane",
    distinct: bool = False,
    threads: int | None = None,
    seconds: float | None = None,
    progress: Shown = False,
) -> int:
    """The number of arrangements with exactly `pawns` pawns, or by default the fewest that will do.

    With `distinct`, arrangements that the board's symmetries turn into one another count once.
    """
    problem, pawns = _problem(rows, cols, surface, queens), None if pawns is None else whole("pawns", pawns)
    with running(threads, seconds, progress) as settings:
        return _native.count_pawns(problem, pawns, bool(distinct), settings)


def build(rows: int, cols: int | None = None, *, pattern: str | None = None) -> Arrangement:
    """Lays out the most queens on a flat board of any size, with no search.

    The default `pattern` is the one that takes the fewest pawns.
    """
    rows, cols, surface, _ = _problem(rows, cols, "plane", None)
    return _arrangement(_native.build_pawns(rows, cols, pattern), surface)


def fewest(
    rows: int,
    cols: int | None = None,
    *,
    queens: int | None = None,
    surface: str = "plane",
    threads: int | None = None,
    seconds: float | None = None,
    progress: Shown = False,
) -> Arrangement:
    """An arrangement with the fewest pawns, by exact search.

    If `seconds` runs out, it is the best so far, and `proved` is false.
    """
    with running(threads, seconds, progress) as settings:
        return _arrangement(_native.fewest_pawns(_problem(rows, cols, surface, queens), settings), surface)


def _problem(rows: int, cols: int | None, surface: str, queens: int | None) -> tuple[int, int, str, int | None]:
    sides = whole("rows", rows), whole("cols", rows if cols is None else cols)
    return *sides, surface, None if queens is None else whole("queens", queens)


def _arrangement(found: dict[str, Any], surface: str) -> Arrangement:
    return Arrangement(rows=tuple(found.pop("rows")), surface=surface, **found)
