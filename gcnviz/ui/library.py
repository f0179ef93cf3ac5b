"""What all visitors share: catalogue graphs, layouts, and the result that each graph opens on."""

import gc
import threading
from collections import defaultdict

import numpy as np
import streamlit as st

import gcnviz
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.download import Progress
from gcnviz.export.saved import Saved
from gcnviz.graph import Graph
from gcnviz.layout import layout
from gcnviz.runs.run import Run

_graphs: dict[str, Graph] = {}
_loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
_served: list[Saved] = []


def catalogue_graph(name: str, progress: Progress | None = None) -> Graph:
    """The one copy of a catalogue graph. Any other name is an error, never a path."""
    if name not in CATALOGUE:
        raise gcnviz.InputError(f"the catalogue has no graph named {name!r}")
    with _loading[name]:
        if name not in _graphs:
            _graphs[name] = gcnviz.load(name, progress=progress)
    return _graphs[name]


def serve(saved: Saved) -> None:
    """Make this, instead of Cora, what visitors see first."""
    _served[:] = [saved]


def served() -> Saved | None:
    return _served[0] if _served else None


def positions(graph: Graph) -> np.ndarray:
    return _positions(graph.structure_key, graph)


@st.cache_resource(max_entries=32, show_spinner=False)
def _positions(key: str, _graph: Graph) -> np.ndarray:
    return layout(_graph)


@st.cache_resource(show_spinner=False)
def opening_run(name: str) -> Run:
    """The default GCN on a catalogue graph, trained once for everyone."""
    return gcnviz.train(catalogue_graph(name), progress=False)


def warm_up() -> None:
    """Do the first visitor's waiting while the browser starts."""
    positions(_served[0].graph if _served else opening_run("cora").graph)
    # The imports leave a million objects that each full collection would otherwise revisit.
    gc.freeze()
