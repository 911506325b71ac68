"""Lays out what a student is told about a test."""

import textwrap

from .files import printable

_MOST_LINES = 12
_WIDEST = 400


def block(title: str, text: str, most_lines: int = _MOST_LINES) -> str:
    """A title and the start of a text, indented, so that it cannot pass for the grader's words."""
    lines = text.rstrip("\r\n").split("\n")
    shown = [
        line if len(line) <= _WIDEST else f"{line[:_WIDEST]}..." for line in lines[:most_lines]
    ]
    if len(lines) > most_lines:
        shown.append(f"... and {len(lines) - most_lines} more lines")
    return whole_block(title, "\n".join(shown))


def whole_block(title: str, text: str) -> str:
    body = printable(text).rstrip() or "(nothing)"
    return f"{title}:\n{textwrap.indent(body, '    ')}"


def paragraphs(*parts: str) -> str:
    return printable("\n\n".join(part for part in parts if part))
