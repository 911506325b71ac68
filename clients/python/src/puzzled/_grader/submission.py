"""Runs a student's program under a time limit. This is no sandbox."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

_MOST_OUTPUT = 1 << 20
_POLL_SECONDS = 0.02


class RunError(Exception):
    """The program gave no answer to check."""

    def __init__(self, outcome: str, feedback: str) -> None:
        super().__init__(feedback)
        self.outcome = outcome


@dataclass(frozen=True)
class Submission:
    student: str
    path: Path
    command: list[str]

    def run(self, puzzle_text: str, seconds: float) -> str:
        """Returns what the program prints when it reads the puzzle."""
        # Files, unlike pipes, need no draining, and a stray child cannot hold them open on us.
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            tempfile.TemporaryFile() as stdin,
            tempfile.TemporaryFile() as stdout,
            tempfile.TemporaryFile() as stderr,
        ):
            stdin.write(puzzle_text.encode())
            stdin.seek(0)
            try:
                process = subprocess.Popen(
                    self.command,
                    cwd=self.path if self.path.is_dir() else scratch,
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    start_new_session=True,
                )
            except OSError as error:
                raise RunError("crashed", f"It could not start: {error.strerror}.") from error
            try:
                _supervise(process, seconds, [stdout, stderr])
            finally:
                # The whole group, so that nothing it started slows the next student.
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
                process.wait()
            if process.returncode != 0:
                feedback = f"It exited with status {process.returncode}.\n{_read(stderr)[-1000:]}"
                raise RunError("crashed", feedback.strip())
            return _read(stdout)


def command_for(path: Path, template: str | None) -> list[str]:
    if template:
        return [word.replace("{}", str(path)) for word in shlex.split(template)]
    return [sys.executable, str(path)] if path.suffix == ".py" else [str(path)]


def _supervise(process: subprocess.Popen[bytes], seconds: float, outputs: list[IO[bytes]]) -> None:
    deadline = time.monotonic() + seconds
    while process.returncode is None:
        if time.monotonic() >= deadline:
            raise RunError("timed out", f"It was still running after {seconds:g} s.")
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
        if any(os.fstat(output.fileno()).st_size > _MOST_OUTPUT for output in outputs):
            raise RunError("too much output", f"It printed over {_MOST_OUTPUT >> 20} MiB.")


def _read(output: IO[bytes]) -> str:
    output.seek(0)
    return output.read(_MOST_OUTPUT).decode(errors="replace")
