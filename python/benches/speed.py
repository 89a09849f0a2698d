"""Times the installed package beside the command, and its listing. It needs a Unix system.

python python/benches/speed.py [COMMAND]...     each COMMAND is a `queens` to compare with; the default is the installed one
"""

from __future__ import annotations

import itertools
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import pyqueens as q

ROUNDS = 7
MILLION = 1_000_000


def processor_seconds(work: Callable[[], object]) -> float:
    """The time that this process and its children spend on `work`. A busy machine disturbs it less than the clock's."""
    before = sum(os.times()[:4])
    work()
    return sum(os.times()[:4]) - before


def main(commands: list[str]) -> None:
    counters: dict[str, Callable[[], object]] = {"count(19, threads=1)": partial(q.count, 19, threads=1)}
    for command in commands:
        counters[command] = partial(subprocess.check_output, [command, "count", "19", "--threads", "1"])
    rounds = [[processor_seconds(work) for work in counters.values()] for _ in range(ROUNDS)]
    for index, name in enumerate(counters):
        seconds = statistics.median(times[index] for times in rounds)
        ratio = statistics.median(times[0] / times[index] for times in rounds)
        print(f"{name}: {seconds:.2f} s of processor time; the call takes {ratio:.3f} times that")

    for n in (15, 16):
        began = time.perf_counter()
        seconds = processor_seconds(partial(sum, (1 for _ in itertools.islice(q.solutions(n), MILLION))))
        print(
            f"a million solutions for n = {n}: {time.perf_counter() - began:.2f} s, {seconds:.2f} s of processor time"
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["queens"])
