from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, Generic, TypeVar, final

from typing_extensions import Self, TypeAlias

from ._checking import Asked
from ._progress import Settings

__all__ = [
    "VERSION",
    "Question",
    "Solutions",
    "build_pawns",
    "command",
    "count",
    "count_pawns",
    "draw",
    "estimate",
    "fewest_pawns",
    "find",
    "generate_puzzle",
    "judge",
    "measure",
    "page",
    "read_puzzle",
    "save_page",
    "strategies",
]

_T = TypeVar("_T")
_Range: TypeAlias = tuple[float, float, float, int]
_Problem: TypeAlias = tuple[int, int, str, int | None]

VERSION: str

@final
class Question:
    def __new__(cls, n: int, given: Sequence[str], blocked: Sequence[str]) -> Self: ...
    def under(
        self, piece: str, surface: str, *, distinct: bool = False, pawns: int = 0, kernel: str | None = None
    ) -> Question: ...
    @property
    def n(self) -> int: ...
    @property
    def given(self) -> list[tuple[int, int]]: ...
    @property
    def blocked(self) -> list[tuple[int, int]]: ...
    def grid(self) -> str: ...

@final
class Solutions(Generic[_T]):
    def __new__(cls, question: Question, strategy: str | None, make: Callable[[bytes], _T]) -> Self: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> _T: ...

def command(words: Sequence[str]) -> int: ...
def count(question: Question, strategy: str | None, tally: bool, settings: Settings) -> dict[str, Any]: ...
def find(question: Question, strategy: str | None, seed: int, settings: Settings) -> list[int] | None: ...
def estimate(
    question: Question, seconds: float, seed: int, settings: Settings
) -> tuple[_Range, _Range, str | None]: ...
def judge(answer: bytes | str, asked: Asked) -> dict[str, Any]: ...
def draw(
    sides: tuple[int, int],
    pieces: Sequence[tuple[int, int, str]],
    blocked: Sequence[tuple[int, int]],
    surface: str,
    note: str,
) -> str: ...
def page(question: Question, strategy: str | None, seed: int) -> str: ...
def save_page(html: str, path: str | PathLike[str]) -> None: ...
def strategies() -> list[dict[str, Any]]: ...
def measure(
    strategies: Sequence[str] | None, rules: tuple[str, str], sizes: tuple[int, int], budget: float, settings: Settings
) -> str: ...
def read_puzzle(source: bytes | str, diagonals: int | None) -> Question: ...
def generate_puzzle(n: int, kind: str, seed: int) -> Question: ...
def count_pawns(asked: _Problem, pawns: int | None, distinct: bool, settings: Settings) -> int: ...
def fewest_pawns(asked: _Problem, settings: Settings) -> dict[str, Any]: ...
def build_pawns(rows: int, cols: int, pattern: str | None) -> dict[str, Any]: ...
