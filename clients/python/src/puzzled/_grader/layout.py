"""Writes puzzles as a course's programs expect to read them."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from .._job import Json

PLACEHOLDER = re.compile(r"\{(\w+)\}")

Rows = Sequence[Sequence[int | str]]


@dataclass(frozen=True)
class Layout:
    is_one_line: bool = False
    separator: str = " "
    blank: str = "0"
    header: str = ""
    template: str = "{puzzle}"

    @property
    def shows_goal(self) -> bool:
        return "{goal}" in self.template

    def write(self, puzzles: Sequence[Json], first_number: int = 1) -> str:
        """One run's input. If the template shows goals, each must be a board and not a name."""
        header = fill(self.header, {"count": len(puzzles)})
        numbered = enumerate(puzzles, first_number)
        parts = [self._write_one(puzzle, number) for number, puzzle in numbered]
        gap = "" if self.is_one_line else "\n"
        return (header and _ended(header)) + gap.join(map(_ended, parts))

    def line(self, cells: Iterable[int | str]) -> str:
        return self.separator.join(str(cell or self.blank) for cell in cells)

    def _write_one(self, puzzle: Json, number: int) -> str:
        rows = rows_of(puzzle)
        values = {
            "puzzle": self._grid(rows),
            "rows": len(rows),
            "columns": len(rows[0]),
            "number": number,
        }
        if self.shows_goal:
            values["goal"] = self._grid(puzzle["goal"])
        return fill(self.template, values)

    def _grid(self, rows: Rows) -> str:
        return (self.separator if self.is_one_line else "\n").join(map(self.line, rows))


def rows_of(puzzle: Json) -> Rows:
    """With 0 for the blank or an empty cell."""
    if puzzle["kind"] == "tiles":
        return list(puzzle["board"])
    cells = [0 if symbol == "." else symbol for symbol in puzzle["grid"]]
    side = math.isqrt(len(cells))
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def fill(template: str, values: Mapping[str, object]) -> str:
    """Replaces each `{name}` that has a value, and leaves every other brace alone."""
    return PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), template)


def _ended(text: str) -> str:
    return text if text.endswith("\n") else f"{text}\n"
