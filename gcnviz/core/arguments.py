"""Checks of what a Python call is given."""

from collections.abc import Collection
from numbers import Integral
from typing import Any

from gcnviz.core.errors import InputError


def wrong(name: str, allowed: str, value: object) -> InputError:
    """Text and numbers are quoted. Anything else may be huge, so only its type is named."""
    short = isinstance(value, str | Integral | float | None)
    given = repr(value) if short else f"a {type(value).__name__}"
    return InputError(f"{name} must be {allowed}, not {given}")


def whole_number(name: str, value: Any, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise wrong(name, f"a whole number, {least} or more", value)
    return int(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """The choice that `value` names, in any case."""
    by_lower = {each.lower(): each for each in choices}
    if not isinstance(value, str) or value.strip().lower() not in by_lower:
        raise wrong(name, f"one of {', '.join(by_lower)}", value)
    return by_lower[value.strip().lower()]
