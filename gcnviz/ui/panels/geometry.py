"""A graph's geometry for the canvas, packed once for all reruns and visitors."""

import streamlit as st

from gcnviz.core.graph import Graph
from gcnviz.projects import shared
from gcnviz.ui.graph_view import Geometry


def geometry_of(graph: Graph) -> Geometry:
    # Two visitors' graphs may have the same structure and different names, which stay private.
    return _geometry(graph.structure_key, id(graph.ids), id(graph.titles), graph)[0]


@st.cache_resource(max_entries=32, show_spinner="Laying out the graph")
def _geometry(key: str, ids: int, titles: int, _graph: Graph) -> tuple[Geometry, Graph]:
    """The graph is returned too, so that its arrays stay alive and their ids are not reused."""
    return Geometry.of(_graph, shared.positions(_graph)), _graph
