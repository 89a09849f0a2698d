"""What a notebook shows, and the rows of a measurement."""

from __future__ import annotations

import base64
import html
import re
from xml.etree import ElementTree

import pandas as pd
import pytest

import pyqueens as q

SVG = "{http://www.w3.org/2000/svg}"
# The library warns that a debug build's times say little.
pytestmark = pytest.mark.filterwarnings("ignore:this is a debug build")


def pieces(svg):
    uses = ElementTree.fromstring(svg).iter(f"{SVG}use")
    return [(int(use.get("y")), int(use.get("x")), use.get("{http://www.w3.org/1999/xlink}href")) for use in uses]


def test_boards_draw_their_pieces():
    assert pieces(q.Solution([1, 3, 0, 2])._repr_svg_()) == [(r, c, "#queen") for r, c in enumerate([1, 3, 0, 2])]
    assert pieces(q.find(1, piece="rook")._repr_svg_()) == [(0, 0, "#rook")]
    assert pieces(q.find(0)._repr_svg_()) == []
    assert "5×5 torus" in q.find(5, surface="torus")._repr_svg_()
    assert [man for _, _, man in pieces(q.pawns.fewest(5, queens=6)._repr_svg_())].count("#pawn") == 3
    puzzle = q.Puzzle(4, given="b4", blocked=[(2, 3)])._repr_svg_()
    assert pieces(puzzle) == [(0, 1, "#queen")]
    assert "M3.2 2.2" in puzzle
    assert q.find(1001)._repr_svg_() is None


def test_a_verdict_draws_its_attacks():
    (drawing,) = re.findall(r'base64,([^"]+)', q.check([1, 3, 2, 0])._repr_html_())
    lines = [path.get("d") for path in ElementTree.fromstring(base64.b64decode(drawing)).iter(f"{SVG}path")]
    assert "M3.5 1.5L2.5 2.5" in lines


def test_a_users_text_stays_text():
    def raises(n):
        raise ValueError("<b>bold</b>")

    for verdict in q.check(raises), q.check(lambda n: "<b>bold</b>"):
        assert "<b>" not in verdict._repr_html_()
        assert "&lt;b&gt;" in verdict._repr_html_()


def test_a_search_is_the_lesson_page(tmp_path):
    lesson = q.trace(6, strategy="bitmask", given="b6")
    assert "strategy=bitmask" in lesson.html
    assert "surface=torus" in q.trace(5, surface="torus").html
    assert html.unescape(re.search(r'srcdoc="([^"]*)"', lesson._repr_html_())[1]) == lesson.html
    for _ in range(2):
        lesson.save(tmp_path / "lesson.html")
    assert (tmp_path / "lesson.html").read_bytes() == lesson.html.encode()
    (tmp_path / "essay.html").write_text("mine")
    with pytest.raises(ValueError, match="essay"):
        lesson.save(tmp_path / "essay.html")
    assert (tmp_path / "essay.html").read_text() == "mine"


def test_a_measurement_makes_a_data_frame():
    def mine(n):
        return q.count(n)

    frame = pd.DataFrame(q.measure(["split", mine, "bitmask"], sizes=[6, 8], budget=5))
    assert list(frame.strategy) == ["split", "split", "mine", "mine", "bitmask", "bitmask"]
    assert list(frame.n) == [6, 8] * 3
    assert list(frame.nodes[frame.strategy == "bitmask"]) == [152, 2056]
    assert (frame.seconds > 0).all()


def test_a_variant_is_measured():
    def torus(n):
        return q.count(n, surface="torus")

    rows = q.measure(["triples", torus], sizes=[5, 7], surface="torus", budget=5)
    assert [(row["strategy"], row["n"]) for row in rows] == [("triples", 5), ("triples", 7), ("torus", 5), ("torus", 7)]


def test_a_slow_solver_stops_early():
    assert all(row["n"] < 10 for row in q.measure(["naive", q.solutions], sizes=range(4, 20), budget=1e-4))


def test_a_wrong_function_is_not_timed():
    with pytest.raises(ValueError, match="n = 4 has 2 solutions, not 4"):
        q.measure(lambda n: n)
