"""A solution, which draws itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from . import _native

# A longer row would not fit on a line, and a larger drawing would be a blur.
LARGEST_PRINTED = 100
LARGEST_DRAWN = 1000


class Solution(tuple[int, ...]):
    """Each row's column, counted from 0. It is a tuple, and also equals a list of the same columns.

    `print` shows the board, and a notebook draws it.

    >>> print(Solution([1, 3, 0, 2]))
    .Q..
    ...Q
    Q...
    ..Q.
    """

    piece: str = "queen"
    surface: str = "plane"

    def __eq__(self, other: object) -> bool:
        return super().__eq__(tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return super().__ne__(tuple(other) if isinstance(other, list) else other)

    __hash__ = tuple.__hash__

    def __str__(self) -> str:
        if len(self) > LARGEST_PRINTED:
            return " ".join(map(str, self))
        return "\n".join(("." * column + self._letter()).ljust(len(self), ".") for column in self)

    def _letter(self) -> str:
        return "R" if self.piece == "rook" else "Q"

    def _repr_svg_(self) -> str | None:
        if len(self) > LARGEST_DRAWN:
            return None
        pieces = [(row, column, self._letter()) for row, column in enumerate(self)]
        note = "each is an amazon" if self.piece == "amazon" else ""
        return _native.draw((len(self), len(self)), pieces, [], self.surface, note)


def maker(piece: str, surface: str) -> Callable[[Iterable[int]], Solution]:
    """What makes a `Solution` under these rules from its columns."""

    def make(columns: Iterable[int]) -> Solution:
        solution = Solution(columns)
        solution.piece, solution.surface = piece, surface
        return solution

    return Solution if (piece, surface) == (Solution.piece, Solution.surface) else make
