"""Lets `multiprocessing` work in a confined program. Python loads a file of this name when it starts.

Its locks are files in /dev/shm, which every program on the machine shares, so a confined one may not write there. A pipe
can do the same job: it holds a byte for each time that the semaphore can be taken. Workers inherit it by `fork`.
"""

from __future__ import annotations

import importlib
import multiprocessing.context
import os
import select
import threading
import time

RECURSIVE = 0


class PipeSemaphore:
    """What `multiprocessing.synchronize` needs of `_multiprocessing.SemLock`."""

    SEM_VALUE_MAX = 4096
    name = None

    def __init__(self, kind: int, value: int, maxvalue: int, *_: object) -> None:
        self.kind, self.maxvalue = kind, maxvalue
        self.handle, self.writer = os.pipe()
        self.held, self.holder = 0, 0
        os.set_blocking(self.handle, False)
        os.write(self.writer, bytes(min(value, self.SEM_VALUE_MAX)))

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        deadline = None if timeout is None else time.monotonic() + timeout
        while not (self.kind == RECURSIVE and self._is_mine()):
            try:
                os.read(self.handle, 1)
                break
            except BlockingIOError:
                left = None if deadline is None else max(deadline - time.monotonic(), 0)
                if not block or not select.select([self.handle], [], [], left)[0]:
                    return False
        self.held, self.holder = self.held + 1, threading.get_ident()
        return True

    def release(self) -> None:
        self.held -= 1
        if self.kind != RECURSIVE or self.held == 0:
            os.write(self.writer, bytes(1))

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _count(self) -> int:
        return self.held

    def _is_mine(self) -> bool:
        return self.held > 0 and self.holder == threading.get_ident()

    def _is_zero(self) -> bool:
        return not select.select([self.handle], [], [], 0)[0]

    def _after_fork(self) -> None:
        self.held = 0


vars(importlib.import_module("_multiprocessing"))["SemLock"] = PipeSemaphore
# Every way of starting a worker becomes `fork`: the others need a socket, or a lock that has a name.
contexts = vars(multiprocessing.context)["_concrete_contexts"]
contexts.update(dict.fromkeys(contexts, contexts["fork"]))
vars(vars(multiprocessing.context)["_default_context"])["_default_context"] = contexts["fork"]
