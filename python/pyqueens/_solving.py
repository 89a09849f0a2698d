"""Counting, listing, finding and estimating."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from . import _native
from ._arguments import duration, seed_of, whole
from ._progress import Shown, running
from ._puzzle import Puzzle, Squares, question
from ._solution import Solution, maker


def count(
    n: int | Puzzle,
    *,
    given: Squares = (),
    blocked: Squares = (),
    piece: str = "queen",
    surface: str = "plane",
    distinct: bool = False,
    strategy: str | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    seconds: float | None = None,
    progress: Shown = False,
) -> int:
    """The number of solutions.

    >>> count(8), count(8, distinct=True), count(8, given=["b4", "d5"]), count(13, surface="torus")
    (92, 12, 2, 4524)

    Args:
        n: The side of the board, from 0 to 32, or a `Puzzle`.
        given: Squares that must have a queen: `(row, column)` from 0, or chess notation such as "b4".
        blocked: Squares that must stay empty.
        piece: "queen", "rook", or "amazon", which moves as a queen and as a knight.
        surface: "plane", or "torus", whose opposite edges are joined.
        distinct: Count solutions once if a rotation or reflection, or on the torus a shift, turns one into the other.
        strategy: The name of one of the `strategies()`. The default is the fastest.
        kernel: An instruction set that `queens strategies` lists, or "gpu". The default is this processor's best.
        threads: The default is every core allowed.
        seconds: Raise `TimeoutError` after this long.
        progress: True keeps a line of stderr up to date. A function is called with a `Progress` ten times a second.
    """
    asked = question(n, given, blocked).under(piece, surface, distinct=bool(distinct), kernel=kernel)
    with running(threads, seconds, progress) as settings:
        total: int = _native.count(asked, strategy, False, settings)["solutions"]
    return total


def solutions(
    n: int | Puzzle,
    *,
    given: Squares = (),
    blocked: Squares = (),
    piece: str = "queen",
    surface: str = "plane",
    distinct: bool = False,
    strategy: str | None = None,
) -> Iterator[Solution]:
    """Every solution, found as it is asked for, so that a large board can be sampled.

    They come in sorted order, unless `strategy` has an order of its own. The arguments are those of `count`.

    >>> list(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    asked = question(n, given, blocked).under(piece, surface, distinct=bool(distinct))
    return _native.Solutions(asked, strategy, maker(piece, surface))


def find(
    n: int | Puzzle,
    *,
    given: Squares = (),
    blocked: Squares = (),
    piece: str = "queen",
    surface: str = "plane",
    strategy: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    seconds: float | None = None,
    progress: Shown = False,
) -> Solution | None:
    """One solution, or None if it is proved that there is none. `n` may be as large as 100,000,000.

    On one thread, the same `seed` gives the same solution. The other arguments are those of `count`. A search that ends
    with neither a solution nor a proof raises: `TimeoutError` if time ran out, and `ValueError` if its strategy gave up.

    >>> find(4, given=["b4"]), find(3)
    ((1, 3, 0, 2), None)
    """
    asked = question(n, given, blocked).under(piece, surface)
    with running(threads, seconds, progress) as settings:
        columns = _native.find(asked, strategy, seed_of(seed), settings)
    return None if columns is None else maker(piece, surface)(columns)


class Interval(NamedTuple):
    """The mean of some samples, and the ends of its 95% interval."""

    estimate: float
    low: float
    high: float
    samples: int


class Estimate(NamedTuple):
    """What a count will find and cost."""

    solutions: Interval
    core_seconds: Interval
    """The time of the count, added up over its threads."""
    kernel: str | None
    """The kernel that was timed, if the count uses one."""
    seed: int


def estimate(
    n: int,
    *,
    piece: str = "queen",
    surface: str = "plane",
    pawns: int = 0,
    seconds: float = 2,
    seed: int | None = None,
    kernel: str | None = None,
    threads: int | None = None,
    progress: Shown = False,
) -> Estimate:
    """Estimates a count, and how long it would take, by sampling at random for `seconds`.

    With `pawns`, the count is of n + `pawns` queens. The other arguments are those of `count`.

    >>> 3e10 < estimate(20, seconds=0.5).solutions.estimate < 5e10
    True
    """
    asked = question(whole("n", n)).under(piece, surface, pawns=whole("pawns", pawns), kernel=kernel)
    seed = seed_of(seed)
    with running(threads, None, progress) as settings:
        found, time, timed = _native.estimate(asked, duration("seconds", seconds), seed, settings)
    return Estimate(Interval(*found), Interval(*time), timed, seed)
