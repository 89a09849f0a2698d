"""Runs a Python file that only defines functions, by calling the one that solves the puzzle.

call.py inspect FILE        checks the syntax, and prints "call" if the file would do nothing by itself
call.py count|list FILE N   calls it with N, and prints what it returns
"""

from __future__ import annotations

import io
import os
import sys
import types
from collections.abc import Callable, Iterator

# LeetCode imports these for every answer, so answers use them without saying so.
GIVEN = {
    "typing": ["List", "Set", "Dict", "Tuple", "Optional"],
    "collections": ["defaultdict", "deque", "Counter"],
    "itertools": ["permutations"],
    "functools": ["lru_cache", "reduce"],
    "copy": ["deepcopy"],
    "math": [],
}


def inspect(path: str) -> None:
    """Prints "call" if nothing outside a function reads, prints or uses what the file defines."""
    import ast
    import traceback

    with open(path, encoding="utf-8") as file:
        text = file.read()
    try:
        compile(text, path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    body = ast.parse(text).body
    defined = {node.name for node in body if isinstance(node, (ast.FunctionDef, ast.ClassDef))}
    outside = [node for top in body if not isinstance(top, (ast.FunctionDef, ast.ClassDef)) for node in ast.walk(top)]
    used = {node.id for node in outside if isinstance(node, ast.Name)}
    used |= {node.attr for node in outside if isinstance(node, ast.Attribute)}
    if defined and not used & (defined | {"print", "input", "argv", "stdin", "stdout"}):
        print("call")


def names_in(code: types.CodeType) -> set[str]:
    """The names that a function uses, with those of the functions inside it."""
    inner = (names_in(constant) for constant in code.co_consts if isinstance(constant, types.CodeType))
    return set(code.co_names).union(*inner)


def choose(module: types.ModuleType, only_counts: bool, n: int) -> Callable[[], object]:
    """The likeliest function: one that takes the size alone, that no other calls, and whose name says what it does."""
    own = {name: it for name, it in vars(module).items() if getattr(it, "__module__", None) == module.__name__}
    functions = [(None, it) for it in own.values() if isinstance(it, types.FunctionType)]
    if "Solution" in own:
        members = [getattr(own["Solution"], name) for name in vars(own["Solution"]) if not name.startswith("_")]
        functions += [(own["Solution"], it) for it in members if isinstance(it, types.FunctionType)]

    def takes(owner: type | None, function: types.FunctionType) -> range:
        code = function.__code__
        most = code.co_argcount - (owner is not None and code.co_varnames[:1] == ("self",))
        return range(most - len(function.__defaults__ or ()), most + 1)

    def rank(function: types.FunctionType) -> tuple[bool, ...]:
        name = function.__name__
        is_called = any(name in names_in(other.__code__) for _, other in functions if other is not function)
        counts = "total" in name.lower() or "count" in name.lower()
        is_apt = counts or any(word in name.lower() for word in ("queen", "solve", "solution"))
        shows = any(word in name.lower() for word in ("print", "show", "draw", "display"))
        return (name not in ("solveNQueens", "totalNQueens"), shows, not is_apt, counts != only_counts, is_called)

    able = [(owner, function) for owner, function in functions if 1 in takes(owner, function)]
    main = own.get("main")
    if not able and isinstance(main, types.FunctionType):
        return main
    if not able:
        sys.exit("The file prints nothing, and has no function that takes the size as its only argument.")
    owner, function = min(able, key=lambda pair: rank(pair[1]))
    bound = getattr(owner(), function.__name__) if owner else function
    return lambda: bound(n)


def plain(value: object) -> object:
    """Lists in place of tuples, sets, generators and arrays, at every depth."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (list, tuple, set, frozenset, Iterator)):
        return [plain(item) for item in value]
    return value


def call(path: str, only_counts: bool, n: int) -> None:
    """Prints what the function returns or, if that is nothing, what it printed."""
    module = sys.modules["submission"] = types.ModuleType("submission")
    module.__file__ = path
    sys.path[0], sys.argv = os.path.dirname(os.path.abspath(path)), [path, str(n)]
    with open(path, encoding="utf-8") as file:
        code = compile(file.read(), path, "exec")
    used = names_in(code)
    for library, names in GIVEN.items():
        if used & {library, *names}:
            imported = __import__(library)
            vars(module).update({name: getattr(imported, name) for name in names}, **{library: imported})
    exec(code, vars(module))  # noqa: S102

    function = choose(module, only_counts, n)
    stdout, printed = sys.stdout, io.StringIO()
    sys.stdout = printed
    answer = plain(function())
    sys.stdout = stdout
    if answer is None or isinstance(answer, bool):
        print(printed.getvalue() or ("" if answer else "No solution"))
    elif only_counts and isinstance(answer, list):
        print(len(answer))
    else:
        print("No solution" if answer == [] else answer)


if __name__ == "__main__":
    if sys.argv[1] == "inspect":
        inspect(sys.argv[2])
    else:
        call(sys.argv[2], sys.argv[1] == "count", int(sys.argv[3]))
