"""The examples in the docstrings and in the manual."""

from __future__ import annotations

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import pyqueens as q


def test_the_docstrings():
    modules = [importlib.import_module(f"pyqueens.{module.name}") for module in pkgutil.iter_modules(q.__path__)]
    results = [doctest.testmod(module) for module in [q, *modules]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10


@pytest.mark.filterwarnings("ignore:this is a debug build")
def test_the_manual():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    result = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(
        doctest.DocTestParser().get_doctest(examples, {}, "python.md", None, 0)
    )
    assert result.failed == 0
    assert result.attempted > 10
