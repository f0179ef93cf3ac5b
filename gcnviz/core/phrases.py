"""Counts, lists and names as they read in a note or a message."""

import re
from collections.abc import Iterable

LONGEST_QUOTE = 60


def count_of(amount: int, noun: str) -> str:
    plural = "" if amount == 1 else "es" if noun.endswith("s") else "s"
    return f"{amount:,} {noun}{plural}"


def quoted(value: object) -> str:
    """A user's value, on one short line."""
    text = str(value)
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def listed(values: Iterable[object], most: int = 8) -> str:
    """The first few of a user's values."""
    every = list(values)
    rest = f" and {len(every) - most:,} more" if len(every) > most else ""
    return ", ".join(quoted(value) for value in every[:most]) + rest


def shortened(text: object, longest: int) -> str:
    """On one line of at most this many characters."""
    line = " ".join(str(text).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"


def file_stem(name: str) -> str:
    """A name in a form that every file system and shell takes."""
    return re.sub(r"\W+", "-", name[:60]).strip("-") or "graph"
