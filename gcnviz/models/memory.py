"""Refusing, before it starts, a run that would not fit in memory."""

from gcnviz.core.errors import InputError

MOST_BYTES = 4e9


def check_memory(needed: float, model: str, settings_to_lower: str) -> None:
    if needed > MOST_BYTES:
        raise InputError(
            f"{model} would need about {needed / 1e9:.1f} GB here, and may use "
            f"{MOST_BYTES / 1e9:.0f}. Lower {settings_to_lower}, or use a smaller graph."
        )
