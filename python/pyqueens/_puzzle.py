"""Boards with given queens and blocked squares."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Union

from . import _native
from ._arguments import seed_of, whole
from ._solution import LARGEST_PRINTED

Square = Union[str, Sequence[int]]
Squares = Union[str, Iterable[Square], None]


@dataclass(frozen=True, init=False)
class Puzzle:
    """An n × n board with given queens, which a solution must keep, and blocked squares, which it must leave empty.

    A square is `(row, column)`, counted from 0 at the top left, or chess notation such as `"b4"`. A puzzle can stand
    in place of `n` in `count`, `solutions`, `find`, `tally` and `trace`, and in place of `size` in `check`.

    >>> print(Puzzle(4, given=["b4"], blocked=[(2, 2)]))
    .Q..
    ....
    ..#.
    ....
    """

    n: int
    given: tuple[tuple[int, int], ...]
    blocked: tuple[tuple[int, int], ...]

    def __init__(self, n: int, given: Squares = (), blocked: Squares = ()) -> None:
        self._take(question(n, given, blocked))

    def _take(self, board: _native.Question) -> Puzzle:
        vars(self).update(n=board.n, given=tuple(board.given), blocked=tuple(board.blocked))
        return self

    @classmethod
    def parse(cls, text: str | bytes, *, diagonals: int | None = None) -> Puzzle:
        """Reads a grid of `Q`, `#` and `.`, or one of CSPLib's forms.

        `diagonals` excludes only the first so many of those in a file of CSPLib's problem 079.
        """
        data = text.encode(errors="replace") if isinstance(text, str) else text
        diagonals = None if diagonals is None else whole("diagonals", diagonals)
        return cls.__new__(cls)._take(_native.read_puzzle(data, diagonals))

    @classmethod
    def read(cls, path: str | os.PathLike[str], *, diagonals: int | None = None) -> Puzzle:
        """The same as `parse`, from a file."""
        diagonals = None if diagonals is None else whole("diagonals", diagonals)
        return cls.__new__(cls)._take(_native.read_puzzle(os.fsdecode(path), diagonals))

    @classmethod
    def generate(cls, n: int, kind: str = "exercise", *, seed: int | None = None) -> Puzzle:
        """Makes a puzzle, as `queens puzzle` does. An exercise has given queens, and exactly one solution."""
        return cls.__new__(cls)._take(_native.generate_puzzle(whole("n", n), kind, seed_of(seed)))

    def __str__(self) -> str:
        """The grid, which `parse` reads."""
        return question(self).grid().rstrip("\n")

    def _repr_svg_(self) -> str | None:
        if self.n > LARGEST_PRINTED:
            return None
        return _native.draw((self.n, self.n), [(*square, "Q") for square in self.given], self.blocked, "plane", "")


def question(board: int | Puzzle, given: Squares = (), blocked: Squares = ()) -> _native.Question:
    """The board of this size, or this puzzle, with these squares added."""
    if isinstance(board, Puzzle):
        return _native.Question(board.n, names(board.given) + names(given), names(board.blocked) + names(blocked))
    return _native.Question(whole("n", board), names(given), names(blocked))


def names(squares: Squares) -> list[str]:
    """The squares as the command line writes them."""
    if squares is None:
        return []
    return [squares] if isinstance(squares, str) else [name(square) for square in squares]


def name(square: Square) -> str:
    if isinstance(square, str):
        return square
    if not isinstance(square, Iterable):
        raise ValueError(f"{square!r} is not a square: give a list of them, such as [(4, 1), 'd5']")  # noqa: TRY004
    return ",".join(map(str, square))
