"""What the keywords of `load` must be."""

from collections.abc import Collection, Mapping
from numbers import Integral
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import quoted


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _are_roles(value: Any) -> bool:
    return isinstance(value, Mapping) and all(map(_is_text, [*value, *value.values()]))


def _is_flag(value: Any) -> bool:
    return isinstance(value, bool)


_OPTIONS = {
    "class_column": (_is_text, "a column's name"),
    "node_columns": (_are_roles, "a mapping from columns' names to roles"),
    "edge_columns": (_are_roles, "a mapping from columns' names to roles"),
    "derived_edges": (
        lambda value: isinstance(value, Collection) and all(map(_is_text, value)),
        "a list of kinds of edge, or 'none'",
    ),
    "add_absent_nodes": (_is_flag, "True or False"),
    "swap_tables": (_is_flag, "True or False"),
    "encoding": (_is_text, "an encoding's name"),
    "split": (
        lambda value: isinstance(value, str | Integral) and not _is_flag(value),
        "a split's name or number",
    ),
    "progress": (callable, "a function of the bytes done and the bytes in all"),
}


def check_options(**given: Any) -> None:
    """None always leaves the choice to the data."""
    for name, value in given.items():
        if name not in _OPTIONS:
            raise InputError(f"there is no option {name!r}; choose from {', '.join(_OPTIONS)}")
        fits, wanted = _OPTIONS[name]
        if value is not None and not fits(value):
            raise InputError(f"{name} must be {wanted}, not {quoted(value)}")
