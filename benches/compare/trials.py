#!/usr/bin/env python3
"""Measures how often `queens compare --run` is right on a busy machine.

Beside a busy loop, it compares a program with itself, and then with itself doing a quarter more work. The status is 1
unless the first is flagged in at most 4% of the trials, the second in at least 96%, and no trial takes 20 seconds.
"""

import argparse
import collections
import pathlib
import shlex
import statistics
import subprocess
import sys
import tempfile
import time

HERE = pathlib.Path(__file__).resolve().parent
NOT_SLOWER, SLOWER, UNDECIDED = 0, 1, 2


def trial(queens: str, old: str, new: str, size: int) -> tuple[int, float, int]:
    """The status of one comparison, its seconds and its rounds."""
    began = time.monotonic()
    line = [queens, "compare", "--run", old, new, "--size", str(size), "--threshold", "10"]
    ran = subprocess.run(line, capture_output=True, text=True, check=False)
    rounds = [line.split()[1].rstrip(",") for line in ran.stdout.splitlines() if line.startswith("rounds")]
    if not rounds:
        sys.exit(ran.stdout + ran.stderr)
    return ran.returncode, time.monotonic() - began, int(rounds[0])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queens", default=str(HERE.parents[1] / "target/release/queens"))
    parser.add_argument("--trials", type=int, default=50)
    parser.add_argument("--size", type=int, default=11)
    parser.add_argument("--loops", type=int, default=1, help="how many busy loops run beside the trials")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        search = f"{folder}/search"
        subprocess.run(["cc", "-O2", "-o", search, HERE / "search.c"], check=True)
        loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(options.loops)]
        try:
            flagged, longest = [], 0.0
            for name, times in [("the same program", 8), ("25% more work", 10)]:
                old, new = (f"{shlex.quote(search)} {{n}} {count}" for count in (8, times))
                statuses, seconds, rounds = zip(
                    *(trial(options.queens, old, new, options.size) for _ in range(options.trials))
                )
                tally = collections.Counter(statuses)
                print(
                    f"{name}: slower {tally[SLOWER]}, not slower {tally[NOT_SLOWER]}, undecided {tally[UNDECIDED]}; "
                    f"median {statistics.median(rounds):.0f} rounds in {statistics.median(seconds):.1f} s, "
                    f"longest {max(seconds):.1f} s",
                    flush=True,
                )
                flagged.append(tally[SLOWER] / options.trials)
                longest = max(longest, *seconds)
        finally:
            for loop in loops:
                loop.kill()
    return int(flagged[0] > 0.04 or flagged[1] < 0.96 or longest >= 20)


if __name__ == "__main__":
    sys.exit(main())
