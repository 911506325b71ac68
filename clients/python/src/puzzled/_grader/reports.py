"""Writes marks for a spreadsheet and for Gradescope."""

import csv
import json
from pathlib import Path

from .assignment import Mark


def total(marks: list[Mark]) -> float:
    return round(sum(mark.score for mark in marks), 6)


def write_csv(path: Path, grades: dict[str, list[Mark]]) -> None:
    """One row a student, with each puzzle's outcome."""
    names = [mark.name for mark in next(iter(grades.values()), [])]
    # Without the byte order mark, Excel misreads names that are not ASCII.
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["student", "score", "max_score", *names])
        for student, marks in grades.items():
            outcomes = [mark.outcome for mark in marks]
            writer.writerow([_never_a_formula(student), total(marks), len(marks), *outcomes])


def write_gradescope(path: Path, marks: list[Mark]) -> None:
    tests = [
        {
            "name": f"{mark.name}: {mark.outcome}",
            "score": mark.score,
            "max_score": 1,
            "status": "passed" if mark.outcome == "right" else "failed",
            "output": f"{mark.feedback}\n\nInput:\n{mark.puzzle_text}",
            "output_format": "text",
        }
        for mark in marks
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"score": total(marks), "tests": tests}, indent=2) + "\n")


def _never_a_formula(text: str) -> str:
    """A leading apostrophe makes a spreadsheet take the cell as text."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
