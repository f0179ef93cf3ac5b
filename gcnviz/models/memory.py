"""Refusing, before it starts, a run that would not fit in memory."""

from collections.abc import Sequence

from gcnviz.core.errors import InputError

_MOST_BYTES = 4e9


def check_network(node_count: int, widths: Sequence[int], terms: int = 1) -> None:
    """Training keeps about four float32 copies of each activation, and eight of each weight."""
    entries = node_count * sum(widths[1:]) + 2 * widths[0] * widths[1]
    _check(16 * entries * terms, "This network", "the layers or the hidden units")


def check_unrolling(node_count: int, widths: Sequence[int], tau: int) -> None:
    """Each unrolled step keeps about sixteen float32 copies of its activations and weights."""
    entries = node_count * sum(widths[1:]) + widths[1] * (widths[0] + widths[2])
    _check(64 * entries * (tau + 1), "LDS", "tau or the hidden units")


def _check(needed: float, model: str, settings_to_lower: str) -> None:
    if needed > _MOST_BYTES:
        raise InputError(
            f"{model} would need about {needed / 1e9:.1f} GB here, and may use "
            f"{_MOST_BYTES / 1e9:.0f}. Lower {settings_to_lower}, or use a smaller graph."
        )
