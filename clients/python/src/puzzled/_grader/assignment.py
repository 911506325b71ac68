"""Sets each student's puzzles, and marks the answers."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from .._client import Client
from .._job import Json
from .submission import RunError, Submission


class AssignmentError(Exception):
    """The puzzles cannot be made."""


@dataclass(frozen=True)
class Mark:
    """How one program did on one puzzle. `score` runs from 0 to 1."""

    name: str
    puzzle_text: str
    outcome: str
    score: float
    feedback: str


@dataclass(frozen=True)
class Assignment:
    seed: str
    generate_params: Json
    moving: str
    time_limit: float
    partial_credit: float

    def grade(self, client: Client, submission: Submission) -> Iterator[Mark]:
        for puzzle in self._puzzles_for(client, submission.student):
            text = _as_text(puzzle)
            try:
                answer = submission.run(text, self.time_limit)
            except RunError as error:
                yield Mark(puzzle["name"], text, error.outcome, 0, str(error))
            else:
                yield Mark(puzzle["name"], text, *self._judge(self._verify(client, puzzle, answer)))

    def _puzzles_for(self, client: Client, student: str) -> list[Json]:
        # A set depends on the seed and the name alone, so a regrade meets the same puzzles.
        digest = hashlib.sha256(f"{self.seed}\0{student}".encode()).digest()
        seed = int.from_bytes(digest[:6], "big")
        made = client.call("generate", seed=seed, **self.generate_params)
        if made["status"] != "done":
            raise AssignmentError(f"making the puzzles ended with the status {made['status']}")
        return list(made["puzzles"])

    def _verify(self, client: Client, puzzle: Json, answer: str) -> Json:
        params: Json = {"moving": self.moving} if puzzle["kind"] == "tiles" else {}
        if "depth" in self.generate_params:
            params["optimalLength"] = self.generate_params["depth"]
        return client.call("verify", puzzle=puzzle, answer=answer, **params)

    def _judge(self, verdict: Json) -> tuple[str, float, str]:
        if other := verdict.get("correctIfMoving"):
            feedback = f"Its moves name how the {other} moves, not how the {self.moving} does."
            return "other convention", self.partial_credit, feedback
        if not verdict["correct"]:
            return "wrong", 0, f"Wrong: {verdict['problem']['message']}."
        # Where the optimum could not be proved, the doubt goes in the student's favour.
        if not verdict.get("optimal", True):
            feedback = f"It took {verdict['length']} moves; {verdict['optimalLength']} are enough."
            return "not optimal", self.partial_credit, feedback
        return "right", 1, "Right."


def _as_text(puzzle: Json) -> str:
    """Rows of numbers, with 0 for the blank or an empty cell."""
    if puzzle["kind"] == "sudoku":
        digits = puzzle["grid"].replace(".", "0")
        rows = [digits[start : start + 9] for start in range(0, 81, 9)]
    else:
        rows = puzzle["board"]
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
