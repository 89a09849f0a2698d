"""Checks numbers before Rust gets them, so that an error names the argument."""

from __future__ import annotations

import operator
import os
import sys
from typing import SupportsIndex

MOST_SECONDS = 1e9


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = sys.maxsize) -> int:
    """`value` as an int. It may be one of numpy's."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    if number > most:
        raise ValueError(f"{name} is too large; the most is {most}")
    return number


def duration(name: str, value: float) -> float:
    """`value`, if it is a length of time in seconds."""
    if not hasattr(value, "__float__"):
        raise TypeError(f"{name} must be a number, not {type(value).__name__}")
    if not 0 < value <= MOST_SECONDS:
        raise ValueError(f"{name} must be above 0 and at most {MOST_SECONDS:.0f}, not {value}")
    return float(value)


def seed_of(seed: int | None) -> int:
    """The seed that was given, or a new one that is short enough to type again."""
    return int.from_bytes(os.urandom(4), "little") if seed is None else whole("seed", seed, most=2**64 - 1)
