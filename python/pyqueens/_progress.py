"""How long calls are run, and how they show their progress."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Union

from ._arguments import duration, whole


class Progress(NamedTuple):
    """How far a long call has come. What the call cannot tell is None."""

    stage: str
    """The part of the work that is under way, in words that may change between releases. It may be empty."""
    done: int | None
    """The units of this stage that are finished."""
    total: int | None
    """The units of this stage in all."""
    nodes: int | None
    """The queens that a search for one solution has placed or moved."""
    bounds: tuple[int, int] | None
    """The fewest pawns are known to be from the first of these to the second."""
    seconds: float
    """The time since the call began."""

    def __str__(self) -> str:
        parts = [
            self.stage,
            f"{(self.done or 0) / self.total:.0%}" if self.total else "",
            f"{self.nodes:,} nodes" if self.nodes else "",
            f"from {self.bounds[0]} to {self.bounds[1]} pawns" if self.bounds else "",
            f"{self.seconds:.0f} s",
        ]
        return ", ".join(filter(None, parts))


Shown = Union[bool, Callable[[Progress], object], None]


class Settings(NamedTuple):
    """What the extension needs in order to run a call."""

    threads: int | None
    seconds: float | None
    listener: Callable[[dict[str, Any]], object] | None


class Line:
    """Keeps one line of stderr up to date."""

    def __init__(self) -> None:
        self.text = ""

    def __call__(self, progress: Progress) -> None:
        if str(progress) != self.text:
            print("\r" + str(progress).ljust(len(self.text)), end="", file=sys.stderr, flush=True)
            self.text = str(progress)

    def end(self) -> None:
        if self.text:
            print(file=sys.stderr)


@contextmanager
def running(threads: int | None, seconds: float | None, progress: Shown) -> Iterator[Settings]:
    """The settings for one call, from the three arguments that long calls share."""
    line, began = Line(), time.monotonic()
    show = progress if callable(progress) else line

    def listen(standing: dict[str, Any]) -> None:
        show(Progress(**standing, seconds=time.monotonic() - began))

    try:
        yield Settings(
            None if threads is None else whole("threads", threads, least=1),
            None if seconds is None else duration("seconds", seconds),
            listen if callable(progress) or progress else None,
        )
    finally:
        line.end()
