"""The `puzzled-grade` command."""

import signal
import sys
from pathlib import Path

from .._client import Client
from .._errors import DaemonError, RpcError
from .assignment import Assignment, AssignmentError, Mark
from .options import read_options
from .reports import total, write_csv, write_gradescope
from .submission import Submission


def main() -> int:
    assignment, submissions, out = read_options()
    # A submission has its own session, so it would outlive a grader that these simply killed.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    try:
        _grade_all(assignment, submissions, out)
    except KeyboardInterrupt:
        print(f"puzzled-grade: cancelled; any finished grades are in {out}", file=sys.stderr)
        return 130
    except (AssignmentError, DaemonError, RpcError, OSError) as error:
        print(f"puzzled-grade: {error}", file=sys.stderr)
        return 2
    return 0


def _grade_all(assignment: Assignment, submissions: list[Submission], out: Path) -> None:
    grades: dict[str, list[Mark]] = {}
    with Client() as client:
        # One at a time, so that no student's time depends on another's program.
        for number, submission in enumerate(submissions, 1):
            marks = []
            for mark in assignment.grade(client, submission):
                marks.append(mark)
                place = f"[{number}/{len(submissions)}] {submission.student!r} {mark.name}"
                print(f"{place}: {mark.outcome}", file=sys.stderr)
            grades[submission.student] = marks

            # Written after each student, so that a run that is cut short keeps its work.
            write_gradescope(out / "students" / submission.path.name / "results.json", marks)
            write_csv(out / "grades.csv", grades)
            print(f"{total(marks):g}/{len(marks)}\t{submission.student}", flush=True)
