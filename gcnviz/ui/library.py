"""What all visitors share: catalogue graphs, layouts, and the result that each graph opens on."""

import gc
import threading
from collections import defaultdict

import numpy as np
import streamlit as st

import gcnviz
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.download import Progress
from gcnviz.graph import Graph
from gcnviz.layout import layout
from gcnviz.runs.run import Run

_graphs: dict[str, Graph] = {}
_loading: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
_served: list[Graph] = []


def catalogue_graph(name: str, progress: Progress | None = None) -> Graph:
    """The one copy of a catalogue graph. Any other name is an error, never a path."""
    if name not in CATALOGUE:
        raise gcnviz.InputError(f"the catalogue has no graph named {name!r}")
    with _loading[name]:
        if name not in _graphs:
            _graphs[name] = gcnviz.load(name, progress=progress)
    return _graphs[name]


def open_on(graph: Graph) -> None:
    """Make this, instead of Cora, the graph that visitors see first."""
    _served[:] = [graph]


def first_graph() -> tuple[Graph, str | None]:
    """The graph that a new visitor sees, and its catalogue name if it has one."""
    return (_served[0], None) if _served else (catalogue_graph("cora"), "cora")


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
    graph, name = first_graph()
    positions(graph)
    if name is not None:
        opening_run(name)
    # The imports leave a million objects that each full collection would otherwise revisit.
    gc.freeze()
