"""Each example's reference solution gets full marks, and each flaw loses the right ones."""

import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from grading import feedback, outcomes, read_csv, results, run_grader

pytestmark = pytest.mark.usefixtures("in_scratch_folder")


def grade_example(name):
    """Returns each student's points for each section."""
    run_grader("--example", name)
    path = Path(name, "assignment.toml")
    text = re.sub('seed = ".*"', 'seed = "fixed"', path.read_text())
    text = re.sub("time_limit = .*", "time_limit = 100", text)
    path.write_text(text.replace("python3", f"'{sys.executable}' -S"))
    run_grader("--assignment", path, *Path(name, "submissions").iterdir())
    return {row[0]: [float(points) for points in row[3:]] for row in read_csv("grades.csv")[1:]}


def test_the_eight_puzzle():
    points = grade_example("eight-puzzle")
    # Its answers and node counts are right on some boards, by luck.
    assert points.pop("counts-the-blank")[-2:] == [0, 0]
    assert points == {
        "reference": [10, 30, 15, 15, 15, 15],
        "no-heuristic": [10, 30, 0, 0, 0, 0],
        "moves-the-tile": [5, 18, 7.5, 7.5, 15, 15],
        "prints-no-moves": [0, 6, 0, 0, 15, 15],
    }
    assert outcomes("counts-the-blank")[-2:] == ["not admissible"] * 2
    shown = results("counts-the-blank")["tests"][-1]
    assert shown["visibility"] == "visible"
    assert "h = 2 and true distance 1:\n    1 2 3\n    4 5 0\n    7 8 6" in shown["output"]
    assert outcomes("no-heuristic")[7:] == ["wrong node count"] * 6 + ["wrong heuristic"] * 2
    assert outcomes("prints-no-moves")[0] == "could not find your answer"


def test_the_file_of_fifteen_puzzles():
    assert grade_example("fifteen-puzzle") == {
        "reference": [20, 80],
        "first-board-only": [5, 8],
        "drops-last-move": [5, 16],
        "silent-if-unsolvable": [15, 64],
        "takes-a-detour": [12.5, 48],
    }
    assert Counter(outcomes("takes-a-detour")) == {"not optimal": 11, "right": 3}
    second = feedback("drops-last-move")[1]
    assert "starting on line 5 of the output:\n    1. Move tile 1 LEFT" in second
    assert "LEFT UP LEFT UP LEFT UP" in second


def test_sudoku_by_backtracking():
    points = grade_example("sudoku")
    assert points["reference"] == [10, 30, 40, 20]
    assert points["assumes-a-solution"] == [10, 30, 40, 10]
    assert points["prints-columns"] == [0, 0, 0, 10]
    # Hard puzzles need more than singles, so it can only get the credit for cells there.
    assert set(outcomes("never-guesses")[5:9]) <= {"partly right", "wrong"}
    assert 0 < points["never-guesses"][2] < 20
    assert points.keys() == {
        "reference",
        "assumes-a-solution",
        "prints-columns",
        "never-guesses",
    }


def test_each_copy_has_its_own_seed_and_overwrites_nothing():
    for folder in ("first", "second"):
        run_grader("--example", "sudoku", "--out", folder)
    assert Path("first/assignment.toml").read_text() != Path("second/assignment.toml").read_text()
    assert "not empty" in run_grader("--example", "sudoku", "--out", "first", status=2).stderr
