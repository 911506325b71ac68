"""What `run_autograder` runs, in Gradescope's /autograder folder."""

import json
import pwd
import time
from contextlib import closing
from pathlib import Path

from ..._client import Client
from ..assignment import load
from ..files import write_json
from ..grading import Grade, grade_submission
from ..reports import gradescope_results
from ..runner import Runner

# Every image has this user, who owns nothing.
_UNPRIVILEGED_USER = "nobody"


def main() -> None:
    started = time.monotonic()

    def write_results(grade: Grade) -> None:
        seconds = round(time.monotonic() - started)
        results = {**gradescope_results(grade), "execution_time": seconds}
        write_json(Path("results/results.json"), results)

    account = pwd.getpwnam(_UNPRIVILEGED_USER)
    with Client() as client, closing(Runner()) as runner:
        grade = grade_submission(
            load(Path("source/assignment/assignment.toml"), client),
            _student(Path("submission_metadata.json")),
            Path("submission"),
            runner,
            owner=(account.pw_uid, account.pw_gid),
            # Written after each test, so that a run that is killed keeps the points so far.
            on_test=write_results,
        )
    write_results(grade)


def _student(metadata: Path) -> str:
    """A group gets the same puzzles whoever submits. An instructor's trial may have no user."""
    users = json.loads(metadata.read_bytes()).get("users") or []
    return min((str(user.get("email") or user.get("id")) for user in users), default="")


if __name__ == "__main__":
    main()
