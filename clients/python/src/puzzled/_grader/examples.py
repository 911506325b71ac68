"""Writes out an example assignment, with a right submission and flawed ones."""

import secrets
import shutil
from pathlib import Path

from .outcomes import GraderError
from .toml_file import TomlFile

_EXAMPLES = Path(__file__).parent.with_name("_examples")
_SEED_TO_REPLACE = "replace this with a secret"


def example_names() -> list[str]:
    return sorted(path.parent.name for path in _EXAMPLES.glob("*/assignment.toml"))


def write_example(name: str, folder: Path) -> Path:
    if folder.exists() and any(folder.iterdir()):
        raise GraderError(f"{folder} is not empty; --out names another folder")
    example = _EXAMPLES / name
    sources = shutil.ignore_patterns("*.py", "__pycache__", "flaws.toml")
    shutil.copytree(example, folder, ignore=sources, dirs_exist_ok=True)

    # With a seed that is published, students could work out their hidden puzzles.
    assignment = folder / "assignment.toml"
    text = assignment.read_text(encoding="utf-8")
    assignment.write_text(text.replace(_SEED_TO_REPLACE, secrets.token_hex(16)), encoding="utf-8")

    [reference] = example.glob("*.py")
    source = reference.read_text(encoding="utf-8")
    programs = {"reference": source}
    for student, flaw in TomlFile.read(example / "flaws.toml").values.items():
        flawed = source.replace(flaw["replace"], flaw["with"])
        programs[student] = f"# Flaw: {flaw['about']}\n{flawed}"
    for student, program in programs.items():
        path = folder / "submissions" / student / reference.name
        path.parent.mkdir(parents=True)
        path.write_text(program, encoding="utf-8")
    return folder
