"""Refusing, before it starts, a run whose unrolled steps would not fit in memory."""

from gcnviz.errors import InputError
from gcnviz.settings import Settings
from gcnviz.task import Task

MOST_BYTES = 4e9
_BYTES_AN_ENTRY = 64
"""Each step keeps about sixteen float32 copies of its activations and of the weights."""


def check_size(task: Task, settings: Settings) -> None:
    activations = task.node_count * (settings.hidden + task.class_count)
    weights = settings.hidden * (task.features.shape[1] + task.class_count)
    needed = _BYTES_AN_ENTRY * (settings.tau + 1) * (activations + weights)
    if needed > MOST_BYTES:
        raise InputError(
            f"LDS would need about {needed / 1e9:.1f} GB here, and may use {MOST_BYTES / 1e9:.0f}. "
            "Lower tau or the hidden units, or use a smaller graph."
        )
