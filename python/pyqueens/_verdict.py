"""A verdict, as a line, as a report and as a picture."""

from __future__ import annotations

import base64
import html
import traceback
from dataclasses import dataclass
from typing import NamedTuple

COLOURS = {"right": "#1A7F37", "unreadable": "#BF8700"}
RED = "#D1242F"
# So many fit side by side in a notebook.
EXHIBITS_DRAWN = 4
ATTACKS_NAMED = 3


class Exhibit(NamedTuple):
    """A board that shows why an answer is wrong: one that is no solution, or a solution that is missing."""

    caption: str
    attacks: list[str]
    svg: str

    def __repr__(self) -> str:
        return f"<{self.caption}>"

    def _repr_svg_(self) -> str:
        return self.svg


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `check` says of an answer. It is true only if the answer is right.

    `repr` gives one line, which is what pytest shows. `print` gives the full report, and a notebook draws the boards.
    """

    outcome: str
    """"right", "wrong", "unreadable", or "crashed" for a function that raised an exception."""
    reason: str
    """Why, as a clause."""
    report: str
    """The judge's full report, as `queens check` prints it."""
    size: int | None = None
    """The size that was asked for. For a function, it is the first at which it failed, or else the last."""
    hints: tuple[str, ...] = ()
    """The likely mistakes."""
    advice: tuple[str, ...] = ()
    """What could change the verdict, such as an argument of `check` that says what the answer means."""
    exhibits: tuple[Exhibit, ...] = ()
    """The first few boards that are wrong, and then the first few that are missing."""
    call: str | None = None
    """The call that failed, such as "solve(4)"."""
    returned: str | None = None
    """The start of what that call returned."""
    error: BaseException | None = None
    """What that call raised."""

    def __bool__(self) -> bool:
        return self.outcome == "right"

    def __repr__(self) -> str:
        # pytest cuts the middle out of a long line, so the verdict comes first and the likely mistake last.
        clauses = [self.reason]
        for caption, attacks, _ in self.exhibits[:1]:
            clauses += attacks[:1] or ([caption.lower()] if caption.startswith("Missing") else [])
        if self.returned and not self.exhibits:
            clauses.append(f"it returned {self.returned}")
        clauses += [*self.advice, *(f"likely mistake: {hint}" for hint in self.hints)]
        return f"<{self.outcome}{f' at {self.call}' if self.call else ''}: {'; '.join(clauses)}>"

    def __str__(self) -> str:
        return "\n".join([*self._opening(), self.report.rstrip("\n"), *self._closing()])

    def _opening(self) -> list[str]:
        if self.error is not None:
            return [f"{self.call} raised an exception."]
        return [f"{self.call} returned {self.returned}"] if self.call else []

    def _closing(self) -> list[str]:
        return [f"You can {advice}." for advice in self.advice]

    def _repr_html_(self) -> str:
        lines = [*self._opening(), *(f"Likely mistake: {hint}." for hint in self.hints), *self._closing()]
        figures = "".join(map(figure, self.exhibits[:EXHIBITS_DRAWN]))
        report = f"<pre>{html.escape(self.report)}</pre>" if self.report.count("\n") > 1 and not self else ""
        if report and self.error is None:
            report = f"<details><summary>The full report</summary>{report}</details>"
        return (
            f'<div style="border-left: 4px solid {COLOURS.get(self.outcome, RED)}; padding: 0.2em 0.8em">'
            f"<div><strong>{self.outcome.capitalize()}:</strong> {html.escape(self.reason)}.</div>"
            + "".join(f"<div>{html.escape(line)}</div>" for line in lines)
            + f'<div style="display: flex; flex-wrap: wrap; gap: 1em">{figures}</div>{report}</div>'
        )


def figure(exhibit: Exhibit) -> str:
    """An exhibit as HTML."""
    source = "data:image/svg+xml;base64," + base64.b64encode(exhibit.svg.encode()).decode()
    words = "<br>".join(map(html.escape, [exhibit.caption, *exhibit.attacks[:ATTACKS_NAMED]]))
    picture = f'<img src="{source}" alt="{html.escape(exhibit.caption)}" style="max-width: 100%">'
    return f'<figure style="margin: 0.5em 0; max-width: 20em">{picture}<figcaption>{words}</figcaption></figure>'


def crash(call: str, size: int, error: BaseException) -> Verdict:
    """The verdict on a call that raised `error`. Its traceback leaves out the package's own frames."""
    package = __name__.partition(".")[0]
    frames = [
        (frame, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__package__") != package
    ]
    stack, words = traceback.StackSummary.extract(frames), traceback.format_exception_only(type(error), error)
    reason = type(error).__name__ + (f": {error}".splitlines()[0] if str(error) else "")
    reason += f", at line {stack[-1].lineno} in {stack[-1].name}" if stack else ""
    return Verdict("crashed", reason, "".join(stack.format() + words), size, call=call, error=error)
