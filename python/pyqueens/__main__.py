"""The `queens` command, which is also `python -m pyqueens`."""

import os
import signal
import sys

from . import _native


def main() -> int:
    """Puts the process in the state that a Rust program starts in, and runs the command in it."""
    # Python's handler only leaves a note for the interpreter, which would not read it until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # A file that the command opens must not take the place of a closed stream, and be printed into.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if stream is None:
            os.set_inheritable(os.open(os.devnull, os.O_RDWR), True)
    return _native.command(["queens", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
