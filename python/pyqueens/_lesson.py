"""A search, as the lesson page."""

from __future__ import annotations

import html
import os
from dataclasses import dataclass

from . import _native
from ._arguments import whole
from ._puzzle import Puzzle, Squares, question


@dataclass(frozen=True, repr=False)
class Lesson:
    """The lesson page, open on one search. A notebook shows it, and `save` writes it for a browser."""

    html: str
    """The whole page. It loads nothing else."""
    height: int
    """Its height in a notebook, in pixels."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a file, which must be new or an earlier page."""
        _native.save_page(self.html, path)

    def __repr__(self) -> str:
        return "<the lesson page: show it in a notebook, or .save('lesson.html') and open that in a browser>"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and keys apart from the notebook's.
        style = f"width: 100%; height: {self.height}px; border: 1px solid #8888"
        frame = f'<iframe title="A search, step by step" style="{style}" srcdoc="{html.escape(self.html)}"></iframe>'
        return f"<div>{frame}</div>"


def trace(
    n: int | Puzzle,
    *,
    given: Squares = (),
    blocked: Squares = (),
    piece: str = "queen",
    surface: str = "plane",
    strategy: str | None = None,
    seed: int = 0,
    height: int = 760,
) -> Lesson:
    """The lesson page, which plays a search step by step beside its code.

    With no `strategy`, it opens on the simplest whose search is short enough to watch. `height` is in pixels. The other
    arguments are those of `find`.
    """
    asked = question(n, given, blocked).under(piece, surface)
    return Lesson(_native.page(asked, strategy, whole("seed", seed, most=2**32 - 1)), whole("height", height, least=1))
