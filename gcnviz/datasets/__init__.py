"""Graphs from the catalogue, from files and from Python objects."""

from typing import Any

from gcnviz.datasets.catalogue import CATALOGUE, load_entry
from gcnviz.datasets.download import Progress
from gcnviz.datasets.files import File, gather
from gcnviz.datasets.readers import arrays, linqs, npz, planetoid
from gcnviz.datasets.report import describe
from gcnviz.errors import InputError
from gcnviz.graph import Graph

__all__ = ["CATALOGUE", "File", "describe", "load"]


def load(
    source: Any, *, class_column: str | None = None, progress: Progress | None = None
) -> Graph:
    """The graph of a catalogue name, of one or several paths or files, or of a PyG object."""
    if hasattr(source, "edge_index"):
        return arrays.from_pyg(source)
    sources = list(source) if isinstance(source, list | tuple) else [source]
    if len(sources) == 1 and isinstance(sources[0], str) and sources[0] in CATALOGUE:
        return load_entry(sources[0], progress)
    files = gather(sources, lambda name: True)
    if files and files[0].name.startswith("ind."):
        return planetoid.read(files)
    if files and files[0].suffix in (".cites", ".content"):
        return linqs.read(files)
    if len(files) == 1 and files[0].suffix == ".npz":
        return npz.read(files)
    raise InputError(f"{source}: not a graph format that gcnviz reads")
