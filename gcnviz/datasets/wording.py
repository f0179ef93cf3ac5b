"""Counts and lists as they read in a note or a message."""

from collections.abc import Iterable

LONGEST_QUOTE = 60


def count(amount: int, noun: str) -> str:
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
