"""Writes an answer out as text, and hands it to the judge. No verdict is reached here."""

from __future__ import annotations

import io
import os
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from . import _native
from ._arguments import whole
from ._puzzle import Puzzle, Squares, names, question
from ._solution import Solution
from ._verdict import Exhibit, Verdict, crash
from .pawns import Arrangement

DEFAULT_SIZES = range(1, 9)
# How much of what a function returned is quoted.
QUOTED = 60


class Asked(NamedTuple):
    """What the judge is told, besides the answer."""

    task: str = "any"
    board: _native.Question | None = None
    piece: str = "queen"
    surface: str | None = None
    partial: bool = False
    last: bool = False
    log: bool = False
    count_pattern: str | None = None
    input_format: str | None = None
    queen: str | None = None
    skip: tuple[str, ...] = ()


def check(
    answer: object,
    size: int | Puzzle | None = None,
    *,
    sizes: Iterable[int] | None = None,
    task: str | None = None,
    given: Squares = (),
    blocked: Squares = (),
    piece: str = "queen",
    surface: str | None = None,
    partial: bool = False,
    last: bool = False,
    log: bool = False,
    count_pattern: str | None = None,
    input_format: str | None = None,
    queen: str | None = None,
    skip: str | Iterable[str] = (),
) -> Verdict:
    """Judges an answer, or a function that gives one for each size. The verdict is true only if it is right.

    >>> bool(check([1, 3, 0, 2])), bool(check(92, size=8)), bool(check("0 1 2 3"))
    (True, True, False)
    >>> check(lambda n: 1, sizes=range(1, 9))
    <wrong at <lambda>(2): n = 2 has no solution, not 1; it returned 1>

    Args:
        answer: Boards or a count, as text, lists, numpy arrays, a `pathlib.Path` or an open file. None means that there
            is no solution. A function is called with each size in turn, until it gives an answer that is not right.
        size: The side of the board, or a `Puzzle`. A count cannot be judged without it.
        sizes: The sizes to call a function with. The default is 1 to 8.
        task: What the answer must give: "one" solution, "all" of them, their "count", "any" number of them, or a
            "table" of sizes and counts. The default is "any", but a function that returns a list of boards must give
            them all.
        given: Squares that must have a queen.
        blocked: Squares that must stay empty.
        piece: "queen", "rook" or "amazon".
        surface: "plane", "cylinder", "torus" or "mobius". The default is the answer's own, or the plane.
        partial: Demand only that no two pieces attack.
        last: Judge only the last board.
        log: The answer is the log of a search, which places queens and takes them back.
        count_pattern: A regular expression whose first group is the count.
        input_format: "grid", "columns", "squares", "fen" or "json". By default it is told from the answer.
        queen: The symbol that stands for a queen in a grid.
        skip: Leave out the lines that contain this text, or any of these.
    """
    skipped = (skip,) if isinstance(skip, str) else tuple(skip)
    flags = bool(partial), bool(last), bool(log)
    asked = Asked(task or "any", None, piece, surface, *flags, count_pattern, input_format, queen, skipped)
    given, blocked = names(given), names(blocked)
    if isinstance(size, Iterable):
        raise TypeError("size is one size; give several as in check(solve, sizes=range(1, 9))")
    if "" in skipped:
        raise ValueError("skip has an empty text, which every line contains")
    if queen is not None and len(queen) != 1:
        raise ValueError(f"queen must be one symbol, not {queen!r}")
    if size is not None and sizes is not None:
        raise ValueError("give size or sizes, not both")
    if task == "all" and (partial or last):
        raise ValueError("task='all' needs every board to be a full solution, so it cannot go with partial or last")
    if log and (given or blocked or isinstance(size, Puzzle) or piece != "queen" or surface not in (None, "plane")):
        raise ValueError("a log can be replayed only for queens on the empty plane")
    if callable(answer):
        boards = [size] if size is not None else list_sizes(DEFAULT_SIZES if sizes is None else sizes)
        questions = [question(board, given, blocked) for board in boards]
        return check_function(answer, questions, asked, has_task=task is not None)
    if sizes is not None:
        raise ValueError("sizes is for a function, as in check(solve, sizes=range(1, 9)); for one answer, give size")
    if size is None and (given or blocked or log or task == "count"):
        raise ValueError("the size is missing: give size")
    if isinstance(answer, (Arrangement, Solution)) and surface is None:
        asked = asked._replace(surface=answer.surface)
    return judge(written(answer), asked._replace(board=None if size is None else question(size, given, blocked)))[0]


def list_sizes(sizes: Iterable[int]) -> list[int]:
    """The sizes, of which there must be some."""
    if not isinstance(sizes, Iterable):
        raise TypeError(f"sizes must be several sizes, such as range(1, 9), not {type(sizes).__name__}")
    listed = [whole("each size", n) for n in sizes]
    if not listed:
        raise ValueError("sizes is empty")
    return listed


def check_function(
    solve: Callable[[int], object], boards: list[_native.Question], asked: Asked, *, has_task: bool
) -> Verdict:
    """The verdict on the first board on which `solve` fails, or else one for all of them."""
    for board in boards:
        verdict, _ = attempt(solve, asked._replace(board=board), has_task=has_task)
        if not verdict:
            return verdict
    sizes = ", ".join(str(board.n) for board in boards)
    if len(boards) > 1:
        reason = f"{name_of(solve)} passes at n = {sizes}; at the last, {verdict.reason}"
    else:
        reason = f"{name_of(solve)} passes; {verdict.reason}"
    return Verdict("right", reason, f"Right: {reason}.\n", verdict.size)


def attempt(solve: Callable[[int], object], asked: Asked, *, has_task: bool = False) -> tuple[Verdict, float]:
    """Calls `solve` once, and gives the verdict and the seconds that the call took."""
    assert asked.board is not None
    n = asked.board.n
    call, began = f"{name_of(solve)}({n})", time.perf_counter()
    try:
        returned = solve(n)
        seconds = time.perf_counter() - began
        answer = written(returned)
    except (Exception, SystemExit) as error:  # noqa: BLE001
        return crash(call, n, error), time.perf_counter() - began
    if isinstance(returned, Iterator):
        # A generator does its work only as it is read.
        seconds = time.perf_counter() - began
    verdict, boards = judge(answer, asked)
    # One board is a list too, but then the list has a row or a column for each item, and not a board.
    is_listing = boards > 1 or (boards == 1 and n > 1 and isinstance(answer, list) and len(answer) == 1)
    if is_listing and not (has_task or asked.partial or asked.last):
        verdict, _ = judge(answer, asked._replace(task="all"))
    if verdict:
        return verdict, seconds
    if answer is None or answer is True:
        verdict = replace(verdict, advice=("return the answer, since what is printed is not judged",))
    quoted = repr(answer)
    return replace(verdict, call=call, returned=quoted[:QUOTED] + "…" * (len(quoted) > QUOTED)), seconds


def name_of(function: object) -> str:
    return getattr(function, "__name__", "function")


def written(answer: object) -> object:
    """An answer in the form that the judge gets. The one solution for n = 0 must not look like a list of none."""
    return [[]] if isinstance(answer, Solution) and not answer else plain(answer)


def plain(value: Any) -> object:
    """Lists in place of tuples, sets, generators and arrays, with 1 and 0 for True and False; or a file's text."""
    if type(value) is int or isinstance(value, (str, bytes)):
        return value
    if hasattr(value, "tolist"):
        listed = value.tolist()
        return plain(listed) if getattr(value, "dtype", None) in ("object", "bool") else listed
    if hasattr(value, "to_numpy"):
        return plain(value.to_numpy())
    if isinstance(value, io.IOBase):
        return value.read()
    if isinstance(value, Mapping):
        return {key.item() if hasattr(key, "item") else key: plain(item) for key, item in value.items()}
    if not isinstance(value, Iterable):
        return value
    # Each item is copied as it comes, since a generator may yield one list again and again.
    return [int(item) if isinstance(item, bool) else item for item in map(plain, value)]


def judge(answer: object, asked: Asked) -> tuple[Verdict, int]:
    """The judge's verdict on a plain answer, and how many boards it read."""
    if type(answer) is int and asked.task == "any" and asked.board is not None:
        # At n = 1, the text "0" could be a board. A number cannot.
        asked = asked._replace(task="count")
    source: bytes | str
    if isinstance(answer, os.PathLike):
        source = os.fsdecode(answer)
    elif isinstance(answer, bytes):
        source = answer
    else:
        source = ("No solution" if answer is None or answer is False else str(answer)).encode(errors="replace")
    said = _native.judge(source, asked)
    verdict = Verdict(
        said["outcome"],
        said["reason"],
        said["report"],
        None if asked.board is None else asked.board.n,
        tuple(said["hints"]),
        tuple(said["advice"]),
        tuple(Exhibit(*exhibit) for exhibit in said["exhibits"]),
    )
    return verdict, said["boards_read"]
