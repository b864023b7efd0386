"""Whisper's process, with a stand-in for the libraries that it loads."""

import os
import subprocess
import sys

import psutil
import pytest

from secondbrain.errors import ServiceError
from secondbrain.models.whisper import Whisper
from tests.bot import until


@pytest.fixture
def on_import(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), os.pathsep)
    return lambda code: (tmp_path / "numpy.py").write_text(f"import os, select, sys, time\n{code}")


def test_nothing_waits_on_standard_input_while_libraries_load(tmp_path, on_import):
    # On Windows, numpy examines standard input as it loads, and hangs behind a read that is waiting there.
    on_import("sys.exit('loaded' if select.select([0], [], [], 0)[0] else 'deadlock')")
    with pytest.raises(ServiceError, match=r"stopped: loaded$"):
        Whisper("tiny", tmp_path, "").transcribe(tmp_path / "memo.ogg", [])


def test_it_ends_when_its_parent_is_killed(tmp_path, on_import):
    on_import(f"open({str(tmp_path / 'loading')!r}, 'w').close(); time.sleep(300)")
    code = "from secondbrain.models.whisper import *; Whisper('tiny', Path(), '').transcribe(Path('memo.ogg'), [])"
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        until((tmp_path / "loading").exists)
        [child] = psutil.Process(parent.pid).children()
        parent.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(has_ended)
