"""Choosing which graph is open."""

import streamlit as st

from gcnviz.datasets import CATALOGUE
from gcnviz.errors import InputError
from gcnviz.ui.text import count_of, notice
from gcnviz.ui.widgets import bound
from gcnviz.ui.workspace import Workspace, current_workspace

_WANTED = "graph-wanted"


def graph_picker() -> None:
    """The visitor's own graphs, then the catalogue."""
    workspace = current_workspace()
    own = {f"own-{id(each)}": each for each in workspace.projects if each.source is None}
    titles = {key: each.graph.name for key, each in own.items()} | {
        name: entry.title + " (download)" * entry.downloads for name, entry in CATALOGUE.items()
    }
    project = workspace.project
    st.selectbox(
        "Graph",
        titles,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        **bound(
            "graph",
            project.source or f"own-{id(project)}",
            lambda key: st.session_state.update({_WANTED: key}),
        ),
    )
    # Opened here rather than in the callback, where a download could show no progress.
    wanted = st.session_state.pop(_WANTED, None)
    if wanted in own:
        workspace.open(own[wanted])
        st.rerun()
    if wanted in CATALOGUE and open_with_progress(workspace, wanted):
        st.rerun()
    graph = project.graph
    sizes = graph.node_count, graph.edge_count, graph.feature_count
    st.caption(
        " · ".join(map(count_of, sizes, ("node", "edge", "feature"))),
        help=project.source and f"{CATALOGUE[project.source].description}\n\n{graph.credit}",
    )


def open_with_progress(workspace: Workspace, name: str) -> bool:
    """Open a catalogue graph, or say why it cannot be had."""
    title, slot = CATALOGUE[name].title, st.empty()

    def show(done: int, total: int) -> None:
        slot.progress(min(done / total, 1.0), f"Downloading {title}")

    try:
        with st.spinner(f"Opening {title}"):
            workspace.open_catalogue(name, show)
    except InputError as error:
        with slot:
            notice(str(error), "error")
        return False
    return True
