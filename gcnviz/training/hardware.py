"""Where a run trains: on which device, and on how many threads."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch

from gcnviz.core.errors import InputError
from gcnviz.core.task import Task

_WORTH_A_GPU = 1_000_000
"""Stored edges and features. Below this, starting each operation on a GPU outweighs doing it."""


def choose_device(name: str, task: Task) -> torch.device:
    if name == "auto":
        large = task.adjacency.nnz + task.features.nnz >= _WORTH_A_GPU
        return torch.device("cuda" if large and _gpu_runs() else "cpu")
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("No CUDA device is available; use the device auto or cpu.")
    if name == "cuda" and not _gpu_runs():
        raise InputError("This PyTorch cannot run on this GPU; use the device auto or cpu.")
    return torch.device(name)


def _gpu_runs() -> bool:
    """PyTorch calls a GPU available even if it was built with no kernels for it."""
    try:
        return torch.cuda.is_available() and bool(torch.ones(1, device="cuda").add(1).item())
    except RuntimeError:
        return False


@contextmanager
def one_thread() -> Iterator[None]:
    """Threads meet after each of training's many small operations, so one that must share its
    core with a browser or another run holds up all. One thread also rounds alike everywhere.
    """
    before = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(before)
