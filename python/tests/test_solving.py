"""Counts, listings and single solutions, against published values and a brute force."""

from __future__ import annotations

import itertools
import json
import math
import pickle
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pytest

import pyqueens as q

RULES = [(piece, surface) for piece in ("queen", "rook", "amazon") for surface in ("plane", "torus")]


def is_solution(columns: Sequence[int], piece: str = "queen", surface: str = "plane") -> bool:
    n = len(columns)
    for (row, column), (other_row, other) in itertools.combinations(enumerate(columns), 2):
        downs, acrosses = {other_row - row}, {abs(other - column)}
        if surface == "torus":
            downs, acrosses = downs | {n - (other_row - row)}, acrosses | {n - abs(other - column)}
        for down, across in itertools.product(downs, acrosses):
            if (piece != "rook" and down == across) or (piece == "amazon" and down * across == 2):
                return False
    return sorted(columns) == list(range(n))


def test_counts_are_the_published_ints():
    assert [q.count(n) for n in range(13)] == [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]
    assert q.count(12, distinct=True, threads=2) == 1787
    assert q.count(13, surface="torus") == 4524
    assert q.count(12, piece="amazon") == 156
    assert q.count(32, piece="rook") == math.factorial(32)
    assert q.count(np.int64(8), kernel="portable") == 92


@pytest.mark.parametrize(("piece", "surface"), RULES)
@pytest.mark.parametrize("n", [3, 5, 7])
def test_every_verb_agrees_with_a_brute_force(n, piece, surface):
    rules = {"piece": piece, "surface": surface}
    every = [columns for columns in itertools.permutations(range(n)) if is_solution(columns, **rules)]
    assert list(q.solutions(n, **rules)) == every
    assert q.count(n, **rules) == len(every)
    assert q.find(n, **rules) in (every or [None])
    assert q.check(every, size=n, task="all", **rules)
    assert q.check(len(every), size=n, **rules)
    assert not q.check(len(every) + 1, size=n, **rules)
    kept = [columns for columns in every if columns[0] == 1 and columns[1] != 2]
    assert list(q.solutions(n, given=[(0, 1)], blocked=[(1, 2)], **rules)) == kept
    assert q.count(n, given=[(0, 1)], blocked=[(1, 2)], **rules) == len(kept)


def test_amazons_are_found_and_judged():
    amazons = list(q.solutions(10, piece="amazon"))
    assert len(amazons) == 4
    assert all(is_solution(one, "amazon") and one.piece == "amazon" for one in amazons)
    assert q.check(amazons, task="all", piece="amazon")
    assert q.check(q.find(8), piece="amazon").outcome == "wrong"


def test_every_strategy_does_what_it_says():
    for strategy in q.strategies():
        rules = {"lanes": {"piece": "amazon"}, "triples": {"surface": "torus"}}.get(strategy.name, {})
        if strategy.counts:
            assert q.count(5, strategy=strategy.name, **rules) == q.count(5, **rules)
        if strategy.finds:
            assert is_solution(q.find(6, strategy=strategy.name))
        if strategy.counts and strategy.traces:
            assert sorted(q.solutions(6, strategy=strategy.name)) == list(q.solutions(6))


def test_solutions_are_lazy():
    many = q.solutions(20)
    assert iter(many) is many
    assert next(many)[:5] == (0, 2, 4, 1, 3)
    assert len(set(itertools.islice(q.solutions(32, piece="rook"), 10_000))) == 10_000
    assert sum(1 for _ in q.solutions(8, distinct=True)) == 12


def test_a_solution_is_an_ordinary_sequence():
    first = next(q.solutions(4))
    assert first == [1, 3, 0, 2] == first
    assert (first != [1, 3, 0, 2], first != [2, 0, 3, 1]) == (False, True)
    assert first in {(1, 3, 0, 2)}
    assert json.dumps(first) == "[1, 3, 0, 2]"
    assert np.array(first).shape == (4,)
    assert str(pickle.loads(pickle.dumps(q.find(2, piece="rook", given="a2")))) == "R.\n.R"


def test_find_takes_large_boards():
    assert is_solution(q.find(300))
    assert q.check(q.find(20_000), size=20_000)
    assert q.find(200, seed=1, threads=1) == q.find(200, seed=1, threads=1) != q.find(200, seed=2, threads=1)


def test_puzzles(tmp_path: Path):
    nauck = q.Puzzle(8, given=["b4", "d5"])
    assert nauck == q.Puzzle(8, np.array([[4, 1], [3, 3]])) == q.Puzzle.parse(str(nauck))
    assert q.count(nauck) == 2
    assert q.count(nauck, blocked=[(1, next(q.solutions(nauck))[1])]) == 1
    assert q.check(q.find(nauck), nauck)
    assert "lacks the given queen" in q.check(next(q.solutions(8)), nauck).reason
    (tmp_path / "nauck.txt").write_text(str(nauck), encoding="utf-16")
    assert q.Puzzle.read(tmp_path / "nauck.txt") == nauck == pickle.loads(pickle.dumps(nauck))
    assert q.count(q.Puzzle.generate(10, seed=1850)) == 1
    assert q.Puzzle.parse("n = 3\nnumdiags = 2\ndiags = [[1, 1], [2, 0]]", diagonals=1).blocked == ((0, 1), (1, 0))
    with pytest.raises(FileNotFoundError, match="absent"):
        q.Puzzle.read(tmp_path / "absent")


@pytest.mark.parametrize(
    ("n", "rules", "count"),
    [(14, {}, 365_596), (17, {"surface": "torus"}, 140_692), (14, {"piece": "amazon"}, 5180), (10, {"pawns": 1}, 2288)],
)
def test_estimates_are_near_the_count(n, rules, count):
    estimated = q.estimate(n, seconds=0.4, seed=1, **rules)
    assert count / 3 < estimated.solutions.estimate < count * 3
    assert 0 <= estimated.core_seconds.low <= estimated.core_seconds.estimate <= estimated.core_seconds.high


def test_pawns():
    assert q.pawns.count(8, queens=9, pawns=1, distinct=True) == 16
    built = q.pawns.build(4, 10)
    assert (built.queens, built.pawns, str(built).count("Q"), str(built).count("P")) == (10, 6, 10, 6)
    fewest = q.pawns.fewest(5, queens=6)
    assert (fewest.pawns, fewest.proved) == (3, True)
    assert q.check(built)
    assert q.check(q.pawns.fewest(4, queens=4, surface="torus"))
    assert not q.pawns.fewest(24, seconds=0.05).proved


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: q.count(33), "33 is too large"),
        (lambda: q.count(-1), "n must be at least 0"),
        (lambda: q.count(10**30), "n is too large"),
        (lambda: q.count(8, threads=0), "threads must be at least 1"),
        (lambda: q.count(8, seconds=math.nan), "seconds must be above 0"),
        (lambda: q.count(8, strategy="fast"), "the choices are naive, hashset"),
        (lambda: q.count(8, strategy="repair"), "cannot count"),
        (lambda: q.count(8, piece="king"), "no piece called 'king'"),
        (lambda: q.count(8, surface="mobius"), "mobius"),
        (lambda: q.count(8, kernel="sse"), "no kernel called 'sse'"),
        (lambda: q.count(8, given=["z9"]), "z9 is off the 8×8 board"),
        (lambda: q.count(8, given=[(-1, 0)]), "-1,0 is off the 8×8 board"),
        (lambda: q.count(8, given=(4, 1)), "4 is not a square"),
        (lambda: q.count(8, given="a1", blocked="a1"), "both given and blocked"),
        (lambda: q.solutions(33), "33 is too large"),
        (lambda: q.solutions(8, strategy="split"), "split"),
        (lambda: q.find(10**9), "too large"),
        (lambda: q.find(3, strategy="repair"), "gave up"),
        (lambda: q.estimate(33), "33 is too large"),
        (lambda: q.trace(8, strategy="split"), "split"),
        (lambda: q.measure("repair"), "cannot count"),
        (lambda: q.Puzzle.parse("Q.\n..."), "line"),
        (lambda: q.Puzzle.generate(2), "too small"),
        (lambda: q.pawns.fewest(4, queens=5), "5 queens do not fit"),
        (lambda: q.pawns.build(0), "at least 1"),
    ],
)
def test_a_refusal_is_a_value_error_that_names_its_cause(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_size_of_another_type_is_a_type_error():
    with pytest.raises(TypeError, match="n must be a whole number, not float"):
        q.count(8.0)
