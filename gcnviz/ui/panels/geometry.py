"""A graph's geometry for the canvas, packed once for all reruns and visitors."""

import numpy as np
import scipy.sparse as sp
import streamlit as st

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import Graph, edge_list
from gcnviz.projects import shared
from gcnviz.ui.graph_view import Geometry


def geometry_of(graph: Graph, edges: sp.csr_array | None = None) -> Geometry:
    """The graph's edges, or these others, on the layout that every page uses."""
    with st.spinner("Laying out the graph"):
        positions = shared.positions(graph)
    edges = graph.adjacency if edges is None else edges
    return _geometry(graph.unedited.structure_key, positions, edges, graph.ids, graph.titles)


@cached_on_owner
def _geometry(
    key: str, positions: np.ndarray, edges: sp.csr_array, ids: np.ndarray, titles: np.ndarray | None
) -> Geometry:
    return Geometry(key, positions, *edge_list(edges)[:2], ids, titles)
