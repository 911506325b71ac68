"""Runs `puzzled` as a command, for the work on files that the daemon does not do."""

import json
import subprocess
from pathlib import Path

from .._job import Json
from .._process import locate


def run_subcommand(name: str, params: Json, *files: Path) -> subprocess.CompletedProcess[str]:
    """Each param becomes the flag of its name."""
    flags = [
        f"--{param}" if value is True else f"--{param}={value}"
        for param, value in params.items()
        if value is not False
    ]
    return subprocess.run(
        [locate(None), name, "--format=json", *flags, *(file.absolute() for file in files)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        # Ctrl-C is for the grader, which would take an interrupted check for a failed one.
        start_new_session=True,
        check=False,
    )


def json_lines(text: str) -> list[Json]:
    # Not `splitlines`, which also cuts at separators that JSON leaves unescaped.
    return [json.loads(line) for line in text.split("\n") if line]
