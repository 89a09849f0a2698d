"""The strategies, with their nodes and times."""

from __future__ import annotations

import json
import statistics
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypedDict, Union

from . import _native
from ._arguments import duration
from ._checking import Asked, attempt, list_sizes, name_of
from ._progress import Shown, running
from ._puzzle import Puzzle, Squares, question

Solver = Union[str, Callable[[int], object]]

# A function is timed this often at each size, if the budget allows.
SAMPLES = 5


class Strategy(NamedTuple):
    """One way to search."""

    name: str
    idea: str
    time: str
    space: str
    counts: bool
    """Whether `count` and `tally` take it."""
    finds: bool
    """Whether `find` takes it."""
    traces: bool
    """Whether `trace` takes it."""


def strategies() -> list[Strategy]:
    """The strategies: those that count, from the simplest to the fastest, then `repair`, then those for the variants.

    >>> [strategy.name for strategy in strategies()[:3]]
    ['naive', 'hashset', 'bitmask']
    """
    return [Strategy(**described) for described in _native.strategies()]


class Tally(NamedTuple):
    """The work that a count took. It is the same on every machine."""

    strategy: str
    n: int
    solutions: int
    nodes: int
    """A node is one queen put on one square."""
    checks: int
    """Full boards validated, or squares tested."""
    nodes_by_depth: list[int]


def tally(
    n: int | Puzzle,
    strategy: str | None = None,
    *,
    given: Squares = (),
    blocked: Squares = (),
    piece: str = "queen",
    surface: str = "plane",
    distinct: bool = False,
    threads: int | None = None,
    seconds: float | None = None,
    progress: Shown = False,
) -> Tally:
    """Counts the solutions, and the nodes that the search takes. The arguments are those of `count`.

    >>> tally(8, "bitmask").nodes
    2056
    """
    asked = question(n, given, blocked).under(piece, surface, distinct=bool(distinct))
    with running(threads, seconds, progress) as settings:
        return Tally(n=asked.n, **_native.count(asked, strategy, True, settings))


class Measurement(TypedDict):
    """One solver at one size."""

    strategy: str
    n: int
    nodes: int | None
    """None for a function."""
    seconds: float
    """The median of the samples."""
    samples: int


def measure(
    solvers: Solver | Iterable[Solver] | None = None,
    sizes: Iterable[int] = range(4, 13),
    *,
    piece: str = "queen",
    surface: str = "plane",
    budget: float = 0.5,
    progress: Shown = False,
) -> list[Measurement]:
    """Times solvers on one thread, and gives a row for each solver and size. `pandas.DataFrame` takes the rows.

    Args:
        solvers: Names of strategies, and functions of n. The default is every strategy that can count them. A function's
            answers are judged as by `check`, and a wrong one raises `ValueError`, since its time would mean nothing.
        sizes: The sizes to try. On the torus, strategies skip those that have no solution.
        piece: As for `count`.
        surface: As for `count`.
        budget: The seconds that one count may take. A solver has no rows from the size at which it would take longer.
        progress: As for `count`. It follows the strategies, and not the functions.
    """
    chosen = [solvers] if isinstance(solvers, str) or callable(solvers) else solvers
    chosen = None if chosen is None else list(chosen)
    wanted, budget = sorted(set(list_sizes(sizes))), duration("budget", budget)
    labels = [solver if isinstance(solver, str) else name_of(solver) for solver in chosen or ()]
    for label in labels:
        if labels.count(label) > 1:
            raise ValueError(f"two solvers are called {label}, so their rows could not be told apart")
    rules = piece, surface
    named = None if chosen is None else [solver for solver in chosen if not callable(solver)]
    rows = [row for solver in chosen or () if callable(solver) for row in time_function(solver, rules, wanted, budget)]
    if named != []:
        rows += time_strategies(named, rules, wanted, budget, progress)
    return sorted(rows, key=lambda row: labels.index(row["strategy"])) if labels else rows


def time_strategies(
    names: list[str] | None, rules: tuple[str, str], sizes: list[int], budget: float, progress: Shown
) -> Iterator[Measurement]:
    """The rows on which `queens report` would compare them."""
    with running(1, None, progress) as settings:
        results = json.loads(_native.measure(names, rules, (sizes[0], sizes[-1]), budget, settings))
    for row in results["rows"]:
        if row["status"] in ("wrong", "failed"):
            raise RuntimeError(f"`{row['strategy']}` gave no right count at n = {row['n']}")
        if row["status"] == "ok" and row["n"] in sizes and row["kernel"] in (None, results["run"]["kernel"]):
            yield Measurement(
                strategy=row["strategy"],
                n=row["n"],
                nodes=None if row["nodes"] is None else int(row["nodes"]),
                seconds=statistics.median(row["seconds"]),
                samples=len(row["seconds"]),
            )


def time_function(
    solve: Callable[[int], object], rules: tuple[str, str], sizes: list[int], budget: float
) -> Iterator[Measurement]:
    """A function's rows. It cannot be cut off, so it stops where its growth so far says that it would overrun."""
    before = None
    for n, following in zip(sizes, [*sizes[1:], sizes[-1]]):
        samples: list[float] = []
        while len(samples) < SAMPLES and sum(samples) < budget:
            verdict, seconds = attempt(solve, Asked(board=question(n), piece=rules[0], surface=rules[1]))
            if not verdict:
                raise ValueError(f"{name_of(solve)} is not timed, since it is not right:\n{verdict}") from verdict.error
            samples.append(seconds)
        median, fastest = statistics.median(samples), max(min(samples), 1e-9)
        yield Measurement(strategy=name_of(solve), n=n, nodes=None, seconds=median, samples=len(samples))
        # Each is the factor for one step of n.
        growth = max(fastest / before[1], 1) ** (1 / (n - before[0])) if before else 1
        if growth > (budget / fastest) ** (1 / max(following - n, 1)):
            return
        before = n, fastest
