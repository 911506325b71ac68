"""Turns the command line into an assignment and its submissions."""

import argparse
import os
import shlex
from pathlib import Path

from .assignment import Assignment
from .submission import Submission, command_for

_GENERATE_PARAMS = ("kind", "count", "size", "goal", "depth", "shuffle", "difficulty")


def read_options() -> tuple[Assignment, list[Submission], Path]:
    parser = _make_parser()
    args = parser.parse_args()
    if not args.time_limit > 0:
        parser.error("--time-limit must be above 0")
    if not 0 <= args.partial_credit <= 1:
        parser.error("--partial-credit must be from 0 to 1")
    if args.student is not None and len(args.submissions) > 1:
        parser.error("--student is for one submission")
    try:
        if args.run is not None and not shlex.split(args.run):
            parser.error("--run is empty")
    except ValueError as error:
        parser.error(f"--run: {error}")

    if args.kind == "tiles" and not args.size and not args.goal:
        args.size = "3x3"
    params = {name: vars(args)[name] for name in _GENERATE_PARAMS if vars(args)[name] is not None}
    assignment = Assignment(args.seed, params, args.moving, args.time_limit, args.partial_credit)
    return assignment, _find_submissions(parser, args), args.out


def _find_submissions(
    parser: argparse.ArgumentParser, args: argparse.Namespace
) -> list[Submission]:
    found: dict[str, Submission] = {}
    for given in args.submissions:
        # A link keeps its own name, which is the student's.
        path = given.parent.resolve() / given.name if given.is_symlink() else given.resolve()
        if not path.exists():
            parser.error(f"{given} does not exist")
        if path.is_dir() and not args.run:
            parser.error(f"{given} is a folder, so --run must say how to run it")
        name = args.student or (path.name if path.is_dir() else path.stem)
        # A file's name need not be UTF-8, but the reports must be.
        student = os.fsencode(name).decode(errors="backslashreplace")
        if student in found:
            parser.error(f"two submissions are named {student}")
        found[student] = Submission(student, path, command_for(path, args.run))
    return list(found.values())


def _make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="puzzled-grade",
        description="Grades programs that read a puzzle on stdin and print its answer.",
    )
    add = parser.add_argument
    add("submissions", nargs="+", type=Path, help="a file or folder for each student")
    add("--seed", required=True, help="any text; with a student's name it fixes their puzzles")
    add("--out", type=Path, default="grades", metavar="DIR", help="default: %(default)s")
    add("--student", metavar="NAME", help="default: the name of the submission")

    add = parser.add_argument_group("puzzles, as for `puzzled generate`").add_argument
    add("--kind", choices=["tiles", "sudoku"], default="tiles", help="default: %(default)s")
    add("--count", type=int, default=5, metavar="N", help="for each student; default: %(default)s")
    add("--size", metavar="RxC", help="default: 3x3, unless --goal is given")
    add("--goal", help="blank-last (default), blank-first, snail, e15 or a board")
    add("--depth", type=int, metavar="N", help="the length of an optimal answer")
    add("--shuffle", type=int, metavar="N", help="random moves from the goal")
    add("--difficulty", help="of a Sudoku: easy, medium, difficult or evil")

    add = parser.add_argument_group("marking").add_argument
    add("--run", metavar="COMMAND", help="how to run a submission; {} stands for its path")
    add("--moving", choices=["tile", "blank"], default="tile", help="what moves; default: tile")
    add("--time-limit", type=float, default=5, metavar="SECONDS", help="a puzzle; default: 5")
    add(
        "--partial-credit",
        type=float,
        default=0.5,
        metavar="SCORE",
        help="for a longer answer, or the other move convention; default: %(default)s",
    )
    return parser
