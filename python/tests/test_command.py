"""The installed `queens` command must end as the binary does."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from subprocess import PIPE

import pytest

import pyqueens as q

QUEENS = str(Path(sysconfig.get_path("scripts"), "queens"))
on_unix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and a shell")


def run(*words, text=""):
    return subprocess.run([QUEENS, *words], input=text, capture_output=True, encoding="utf-8", check=False)


def test_statuses():
    assert (run("count", "8").stdout, run("--version").stdout) == ("92\n", f"queens {q.__version__}\n")
    assert [run("check", text=answer).returncode for answer in ("1 3 0 2", "0 1 2 3", "hello")] == [0, 1, 2]
    usage = run("count", "--nonsense")
    assert (usage.returncode, "Usage: queens count" in usage.stderr) == (2, True)


def test_it_is_also_a_module(tmp_path):
    assert subprocess.check_output([sys.executable, "-m", "pyqueens", "count", "8"], cwd=tmp_path) == b"92\n"


def test_its_report_is_that_of_check():
    assert run("check", text="1 3 2 0").stdout == q.check("1 3 2 0").report


def test_a_reader_that_leaves_is_no_error():
    with subprocess.Popen([QUEENS, "solve", "16"], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


# `count` handles signals itself, and `solve` leaves them to the system.
@on_unix
@pytest.mark.parametrize("words", [["count", "8", "28"], ["solve", "20"]], ids=["count", "solve"])
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_it_dies_by_a_signal(words, sent):
    def as_at_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen([QUEENS, *words], stdout=PIPE, stderr=PIPE, preexec_fn=as_at_a_terminal) as process:  # noqa: PLW1509
        try:
            process.stdout.readline()
            process.send_signal(sent)
            _, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == -sent
    assert b"Traceback" not in errors


@on_unix
def test_a_file_does_not_take_the_place_of_closed_streams(tmp_path):
    subprocess.run(["sh", "-c", '"$0" count 12 --checkpoint saved >&- 2>&-', QUEENS], cwd=tmp_path, check=True)
    merged = run("merge", str(tmp_path / "saved"))
    assert (merged.returncode, merged.stdout, "warning" in merged.stderr) == (0, "14200\n", False)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_need_not_be_text(tmp_path):
    path = tmp_path / os.fsdecode(b"caf\xe9")
    path.write_text("1 3 0 2")
    assert run("check", str(path)).returncode == 0
    assert q.check(path)
