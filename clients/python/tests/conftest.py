import os
import shlex
import shutil
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

import puzzled
from puzzled._process import _find_binary

ROOT = Path(__file__).parent.parent
LONG_RUN = {"puzzle": "evil", "algorithm": "B", "seed": 4758}
TWO_MOVES = {"kind": "tiles", "board": "1 2 3/4 0 5/7 8 6"}


@pytest.fixture(autouse=True)
def daemon_pids(tmp_path, monkeypatch):
    """Gives the real daemon a private cache, and lists the ids of those started so far."""
    pids, wrapper = tmp_path / "pids", tmp_path / "puzzled"
    pids.touch()
    real = shlex.quote(str(Path(shutil.which(_find_binary())).resolve()))
    wrapper.write_text(f'#!/bin/sh\necho $$ >>{shlex.quote(str(pids))}\nexec {real} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("PUZZLED_BIN", str(wrapper))
    monkeypatch.setenv("PUZZLED_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: [int(pid) for pid in pids.read_text().split()]


@pytest.fixture
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def client():
    client = puzzled.Client()
    yield client
    client.close(cancel=True)


@pytest.fixture
def start_in_terminal():
    """Starts commands as a terminal would: in their own process group, and open to Ctrl-C."""
    started = []

    def start(*command):
        process = subprocess.Popen(
            ["env", "--default-signal=INT", *map(str, command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)
    return process.communicate(timeout=30)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.02)


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
