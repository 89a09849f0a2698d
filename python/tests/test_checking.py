"""Answers in Python's forms, and functions that give them."""

from __future__ import annotations

import io
import itertools
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import pyqueens as q


def every(n):
    return [
        list(columns)
        for columns in itertools.permutations(range(n))
        if len({row + column for row, column in enumerate(columns)}) == n
        and len({row - column for row, column in enumerate(columns)}) == n
    ]


def grid(columns):
    return ["." * column + "Q" + "." * (len(columns) - 1 - column) for column in columns]


def matrix(columns):
    return np.eye(len(columns), dtype=int)[columns]


FORMS = {
    "text": lambda columns: " ".join(map(str, columns)),
    "list": list,
    "tuple": tuple,
    "from one": lambda columns: [column + 1 for column in columns],
    "rows": grid,
    "cells": lambda columns: [list(row) for row in grid(columns)],
    "drawing": lambda columns: "\n".join(grid(columns)),
    "pairs": lambda columns: list(enumerate(columns)),
    "set of pairs": lambda columns: set(enumerate(columns)),
    "dict": lambda columns: dict(enumerate(columns)),
    "array": np.array,
    "numpy scalars": lambda columns: list(np.array(columns)),
    "float array": lambda columns: np.array(columns, dtype=float),
    "matrix": matrix,
    "float matrix": lambda columns: matrix(columns).astype(float),
    "boolean matrix": lambda columns: matrix(columns).astype(bool),
    "frame": lambda columns: pd.DataFrame(matrix(columns)),
    "generator": lambda columns: (column for column in columns),
}
SIZES = range(1, 8)


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_board_in_any_form(form):
    assert q.check(form([1, 3, 0, 2]))
    assert q.check(form([1, 3, 2, 0])).outcome == "wrong"


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_function_may_give_one_solution(form):
    # At n = 1 the text "0" could as well be a count.
    sizes = SIZES[1:] if form is FORMS["text"] else SIZES
    assert q.check(lambda n: form(every(n)[0]) if every(n) else None, sizes=sizes)


@pytest.mark.parametrize("name", sorted(set(FORMS) - {"text", "drawing"}))
def test_a_list_of_boards_must_have_them_all(name):
    assert q.check(lambda n: [FORMS[name](columns) for columns in every(n)], sizes=SIZES)
    for kept, first_wrong in [(1, 4), (2, 5)]:
        verdict = q.check(lambda n, kept=kept: [FORMS[name](columns) for columns in every(n)[:kept]], sizes=SIZES)
        assert (verdict.outcome, verdict.size) == ("wrong", first_wrong)


def test_a_task_says_what_is_wanted():
    assert q.check(lambda n: every(n)[:2], sizes=SIZES, task="any")
    assert not q.check(lambda n: next(iter(every(n)), None), sizes=SIZES, task="all")
    assert not q.check(lambda n: len(every(n)), sizes=SIZES, task="one")
    assert q.check("4 2\n5 10", task="table")


def test_the_empty_board_is_a_solution():
    assert q.check(q.find, sizes=range(5))
    assert q.check(q.solutions, sizes=range(5))


def test_counts():
    assert q.check(lambda n: np.int64(len(every(n))), sizes=range(8))
    assert q.check(lambda n: 0, sizes=SIZES).size == 1
    assert q.check(q.count, given=None)
    assert q.check(92).advice[0] == "give the size with size="


def test_a_generator_may_yield_one_list_again_and_again():
    def solve(n):
        board = []
        for columns in every(n):
            board[:] = columns
            yield board

    assert q.check(solve, sizes=SIZES)


def test_the_first_failure_ends_the_calls():
    called = []

    def solve(n):
        called.append(n)
        return every(n) if n != 5 else None

    verdict = q.check(solve, sizes=SIZES)
    assert called == [1, 2, 3, 4, 5]
    assert repr(verdict).startswith(f"<wrong at solve(5): {verdict.reason}; it returned None; return the answer")
    assert "n = 5 has 10 solutions" in verdict.reason


def test_a_crash_is_a_verdict_but_ctrl_c_is_not():
    def solve(n):
        return [1, 0, 0][n - 1]

    verdict = q.check(solve)
    assert (verdict.outcome, verdict.size, type(verdict.error)) == ("crashed", 4, IndexError)
    assert "return [1, 0, 0][n - 1]" in str(verdict)
    assert "in attempt" not in str(verdict)
    assert q.check(sys.exit).outcome == "crashed"

    def interrupted(n):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        q.check(interrupted)


def test_files(tmp_path):
    path = tmp_path / "answer.txt"
    path.write_text("1 3 0 2\r\n2 0 3 1\r\n", encoding="utf-16")
    assert q.check(path, task="all")
    assert q.check(path.read_bytes(), task="all")
    assert q.check(io.StringIO("1 3 0 2\n"))
    with pytest.raises(FileNotFoundError):
        q.check(tmp_path / "absent")


def test_the_arguments_for_reading_reach_the_judge():
    for answer, arguments in [
        ("Q...\n..Q.\n....\n....", {"partial": True}),
        ("0 1 2 3\n1 3 0 2", {"last": True}),
        ("try 0 1 2 3\n1 3 0 2", {"skip": "try"}),
        ("3 threads gave 92", {"size": 8, "count_pattern": r"gave (\d+)"}),
        ("R.\n.R", {"piece": "rook"}),
        ("place 0 1\nplace 1 3\nremove 1 3", {"size": 4, "log": True}),
    ]:
        assert q.check(answer, **arguments)
        assert not q.check(answer, size=arguments.get("size"))


@pytest.mark.parametrize(
    "arguments", [{"sizes": []}, {"size": 4, "sizes": [4]}, {"task": "every"}, {"count_pattern": "x"}, {"sizes": [-1]}]
)
def test_a_bad_argument_is_no_verdict(arguments):
    with pytest.raises(ValueError, match=r"size|task|count_pattern"):
        q.check(every, **arguments)


def test_pytest_shows_a_student_what_to_mend(tmp_path):
    (tmp_path / "test_mine.py").write_text(
        "import itertools, pyqueens as q\n"
        "def solve(n):\n"
        "    return [p for p in itertools.permutations(range(n)) if len({r + c for r, c in enumerate(p)}) == n]\n"
        "def test_solve():\n"
        "    assert q.check(solve, sizes=range(1, 9))\n"
    )
    command = [sys.executable, "-X", "utf8", "-m", "pytest"]
    shown = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False).stdout
    assert "assert <wrong at solve(2): board 1 (line 1) has an attack" in shown
    assert "(0, 0)" in shown
    assert "(1, 1)" in shown
