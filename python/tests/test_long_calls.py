"""Calls that would run for years: they share the interpreter, tell of their progress, and can be stopped."""

from __future__ import annotations

import _thread
import signal
import threading

import pytest

import pyqueens as q

ENDLESS = {
    "count": lambda **how: q.count(28, **how),
    "tally": lambda **how: q.tally(28, "bitmask", **how),
    "find": lambda **how: q.find(32, strategy="naive", **how),
    "pawns.count": lambda **how: q.pawns.count(30, queens=31, pawns=1, **how),
}
OTHERS = {
    "solutions": lambda: list(q.solutions(30, surface="torus")),
    "estimate": lambda: q.estimate(24, seconds=1e6),
    "measure": lambda: q.measure("naive", sizes=[20], budget=1e6),
    "pawns.fewest": lambda: q.pawns.fewest(30),
}


@pytest.mark.filterwarnings("ignore:this is a debug build")
@pytest.mark.parametrize("call", [*ENDLESS.values(), *OTHERS.values()], ids=[*ENDLESS, *OTHERS])
def test_ctrl_c_from_another_thread_ends_it(call):
    # A shell's background job starts with Ctrl-C ignored, and nothing would then end the call.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer can fire only if the call has let go of the GIL.
    timer = threading.Timer(0.2, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, inherited)


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_a_time_limit_ends_it(call):
    with pytest.raises(TimeoutError, match="time ran out"):
        call(seconds=0.05)


def test_a_listener_hears_the_end():
    heard = []
    assert q.count(13, progress=heard.append) == 73712
    assert heard[-1].done == heard[-1].total > 0


def test_a_listener_can_end_it():
    def give_up(progress):
        raise LookupError

    with pytest.raises(LookupError):
        q.count(28, progress=give_up)


def test_progress_is_shown_only_if_it_is_asked_for(capfd):
    q.count(13)
    assert capfd.readouterr() == ("", "")
    q.count(13, progress=True)
    shown = capfd.readouterr()
    assert (shown.out, "100%" in shown.err, shown.err[-1]) == ("", True, "\n")
