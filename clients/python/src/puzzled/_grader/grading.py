"""Grades one submission."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .._errors import RpcError
from .assignment import Assignment, Section
from .outcomes import Finding, GraderError, Outcome
from .runner import Owner, Runner
from .workspace import open_workspace

_NOT_REACHED = Finding(Outcome.NOT_GRADED, 0, "Grading stopped before this test.")


@dataclass(frozen=True)
class SectionGrade:
    section: Section
    findings: list[Finding]

    @property
    def points_each(self) -> float:
        return self.section.weight / len(self.findings)

    @property
    def score(self) -> float:
        credit = sum(finding.credit for finding in self.findings) / len(self.findings)
        return self.section.weight * credit

    def test_name(self, index: int) -> str:
        return f"{self.section.name} {index + 1}" if len(self.findings) > 1 else self.section.name


class Grade:
    """A student's results so far, in the order of the assignment file."""

    def __init__(self, assignment: Assignment, student: str) -> None:
        self.assignment = assignment
        self.student = student
        self.sections = {
            section.name: SectionGrade(section, [_NOT_REACHED] * section.task.count)
            for section in assignment.sections
        }
        # Why nothing could be run, which the student is told even if every test is hidden.
        self.obstacle: Finding | None = None

    @property
    def score(self) -> float:
        return sum(section.score for section in self.sections.values())

    @property
    def is_complete(self) -> bool:
        findings = (it for section in self.sections.values() for it in section.findings)
        return all(finding.outcome is not Outcome.NOT_GRADED for finding in findings)


def grade_submission(
    assignment: Assignment,
    student: str,
    path: Path,
    runner: Runner,
    *,
    owner: Owner | None = None,
    on_test: Callable[[Grade], object] = lambda _grade: None,
) -> Grade:
    """Runs the program as `owner`, if there is one."""
    grade = Grade(assignment, student)
    with open_workspace(runner, owner) as workspace:
        grade.obstacle = workspace.prepare(path, assignment.program)
        if grade.obstacle:
            for unrun in grade.sections.values():
                unrun.findings[:] = [grade.obstacle] * len(unrun.findings)
            return grade

        for section, cases in assignment.draw(student):
            findings = grade.sections[section.name].findings
            try:
                for index, found in enumerate(
                    section.task.grade(workspace, section.command, cases)
                ):
                    findings[index] = found
                    on_test(grade)
            except (GraderError, RpcError) as error:
                # The other sections, and the other students, can still be graded.
                failure = Finding(Outcome.NOT_GRADED, 0, f"The grader failed: {error}")
                findings[:] = [failure if it is _NOT_REACHED else it for it in findings]
    return grade
