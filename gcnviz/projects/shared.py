"""What all visitors share: catalogue graphs, layouts, and the result that each graph opens on."""

import gc

import numpy as np

import gcnviz
from gcnviz.core.cache import BoundedCache
from gcnviz.core.graph import Graph
from gcnviz.core.labels import default_labels
from gcnviz.core.settings import Settings
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.catalogue.download import Progress
from gcnviz.drawing.layout import layout
from gcnviz.export.saved import Saved
from gcnviz.training.run import Run

CACHE = BoundedCache(128)
"""Nothing in it may hold a visitor's own graph, which must go when they delete it."""
_served: list[Saved] = []


def catalogue_graph(name: str, progress: Progress | None = None) -> Graph:
    """The one copy of a catalogue graph. Any other name is an error, never a path."""
    if name not in CATALOGUE:
        raise gcnviz.InputError(f"the catalogue has no graph named {name!r}")
    return CACHE.get(("graph", name), lambda: gcnviz.load(name, progress=progress))


def serve(saved: Saved) -> None:
    """Make this, instead of Cora, what visitors see first."""
    _served[:] = [saved]


def served() -> Saved | None:
    return _served[0] if _served else None


def positions(graph: Graph) -> np.ndarray:
    """They stay put as edges are drawn and cut."""
    source = graph.unedited
    return CACHE.get(("positions", source.structure_key), lambda: layout(source))


def opening_run(name: str) -> Run:
    """The default GCN on a catalogue graph, trained once for everyone."""
    from gcnviz.training.train import Training  # A page can draw before torch loads.

    graph = catalogue_graph(name)
    labels = default_labels(graph, seed=0)
    return CACHE.get(("run", name), lambda: Training(graph, labels, Settings()).finish())


def warm_up() -> None:
    """Do the first visitor's waiting while the browser starts."""
    positions(_served[0].graph if _served else opening_run("cora").graph)
    # The imports leave a million objects that each full collection would otherwise revisit.
    gc.freeze()
