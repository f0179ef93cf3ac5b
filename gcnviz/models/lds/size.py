"""The memory that LDS's unrolled steps need."""

from gcnviz.core.settings import Settings
from gcnviz.core.task import Task
from gcnviz.models.memory import check_memory

_BYTES_AN_ENTRY = 64
"""Each step keeps about sixteen float32 copies of its activations and of the weights."""


def check_size(task: Task, settings: Settings) -> None:
    activations = task.node_count * (settings.hidden + task.class_count)
    weights = settings.hidden * (task.features.shape[1] + task.class_count)
    needed = _BYTES_AN_ENTRY * (settings.tau + 1) * (activations + weights)
    check_memory(needed, "LDS", "tau or the hidden units")
