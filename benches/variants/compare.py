"""Times the variants' counters beside the plain C programs in this folder, on one thread, in turns.

    cargo build --release && python3 benches/variants/compare.py
"""

import argparse
import resource
import statistics
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent

# The arguments for `queens`, and those for the program that it is set against.
CASES = [
    ("count 23 --surface torus", "torus 23"),
    ("count 18 --piece amazon", "variants amazon 18"),
    ("pawns count 15 --queens 16 --pawns 1", "variants pawns 15 1"),
    ("pawns count 13 --queens 16 --pawns 3", "variants pawns 13 3"),
]


def timed(command: list[str]) -> tuple[str, float]:
    """What a command prints, and the processor time that it takes."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description="Times the variants' counters beside plain C.")
    parser.add_argument("--queens", default=str(HERE / "../../target/release/queens"), help="the binary")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    print("| queens | its seconds | yardstick | its seconds | times as fast |\n|---|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as built:
        for name in ("torus", "variants"):
            subprocess.run(["cc", "-O3", "-march=native", HERE / f"{name}.c", "-o", f"{built}/{name}"], check=True)
        for ours, theirs in CASES:
            program, *arguments = theirs.split()
            commands = [[options.queens, *ours.split(), "--threads", "1"], [f"{built}/{program}", *arguments]]
            rounds = [[timed(command) for command in commands] for _ in range(options.rounds)]
            if len({printed for both in rounds for printed, _ in both}) != 1:
                raise SystemExit(f"`{ours}` and `{theirs}` disagree: {rounds}")
            fast, slow = (statistics.median(both[side][1] for both in rounds) for side in (0, 1))
            print(f"| `{ours}` | {fast:.2f} | `{theirs}` | {slow:.2f} | {slow / fast:.1f} |", flush=True)


if __name__ == "__main__":
    main()
