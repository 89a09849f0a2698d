"""Count, list, check and measure N-Queens solutions.

>>> import pyqueens as q
>>> q.count(12)
14200
>>> next(q.solutions(8))
(0, 4, 7, 5, 2, 6, 1, 3)
>>> q.check("1 3 0 2")
<right: 1 board, no attacks>

To judge your own solver, write `check(solve, sizes=range(1, 9))`. To watch a search, call `trace`, and to time one,
`measure`. `Puzzle` has boards with given queens and blocked squares, and `pawns` has boards with more than n queens.

A call that cannot be done as it was asked raises `ValueError`. Long calls let other threads run, and stop at Ctrl-C.
"""

from . import pawns
from ._checking import check
from ._lesson import Lesson, trace
from ._measuring import Measurement, Strategy, Tally, measure, strategies, tally
from ._native import VERSION as _VERSION
from ._progress import Progress
from ._puzzle import Puzzle
from ._solution import Solution
from ._solving import Estimate, Interval, count, estimate, find, solutions
from ._verdict import Exhibit, Verdict

__version__: str = _VERSION
__all__ = [
    "Estimate",
    "Exhibit",
    "Interval",
    "Lesson",
    "Measurement",
    "Progress",
    "Puzzle",
    "Solution",
    "Strategy",
    "Tally",
    "Verdict",
    "check",
    "count",
    "estimate",
    "find",
    "measure",
    "pawns",
    "solutions",
    "strategies",
    "tally",
    "trace",
]
