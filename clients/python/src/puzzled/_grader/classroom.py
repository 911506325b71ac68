"""Grades many submissions side by side, and writes their reports."""

import queue
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from .assignment import Assignment
from .files import one_line, write_json, write_text
from .grading import Grade, grade_submission
from .outcomes import GraderError
from .reports import feedback_page, gradescope_results, rounded
from .runner import Runner
from .submission import Submission
from .summary import summary, write_class_reports


def grade_class(
    assignment: Assignment, submissions: list[Submission], out: Path, jobs: int
) -> list[Grade]:
    """If it is cut short, the reports hold the students who were finished."""
    if missing := assignment.missing_commands():
        raise GraderError(missing[0])
    out.mkdir(parents=True, exist_ok=True)  # A folder that cannot be made should fail first.
    runners = [Runner() for _ in range(min(jobs, len(submissions)))]
    idle: queue.SimpleQueue[Runner] = queue.SimpleQueue()
    for runner in runners:
        idle.put(runner)

    def grade_one(submission: Submission) -> Grade:
        runner = idle.get()
        try:
            return grade_submission(assignment, submission.student, submission.path, runner)
        finally:
            idle.put(runner)

    finished: dict[Submission, Grade] = {}
    pool = ThreadPoolExecutor(len(runners))
    try:
        started = {pool.submit(grade_one, submission): submission for submission in submissions}
        for future in as_completed(started):
            submission, grade = started[future], future.result()
            _write_student_reports(out / "students" / submission.path.name, grade)
            finished[submission] = grade
            place = f"[{len(finished)}/{len(submissions)}]"
            print(f"{place} {one_line(grade.student)}", file=sys.stderr)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        for runner in runners:
            runner.close()
        grades = [finished[submission] for submission in submissions if submission in finished]
        if grades:
            write_class_reports(out, grades)

    for grade in grades:
        print(f"{rounded(grade.score):g}/{assignment.points:g}\t{one_line(grade.student)}")
    print(f"\n{summary(grades)}", end="")
    return grades


def _write_student_reports(folder: Path, grade: Grade) -> None:
    write_json(folder / "results.json", gradescope_results(grade))
    write_text(folder / "feedback.txt", feedback_page(grade, shows_hidden=False))
    write_text(folder / "details.txt", feedback_page(grade, shows_hidden=True))
