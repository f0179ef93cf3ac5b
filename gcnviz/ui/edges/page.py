"""The Learned edges page: one view for each question."""

from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.edges.learners import learners_view
from gcnviz.ui.edges.links.view import links_view
from gcnviz.ui.edges.repair import repair_view
from gcnviz.ui.edges.runs.view import run_view
from gcnviz.ui.panels.graph_picker import graph_picker
from gcnviz.ui.widgets.inputs import remembered

LINKS, REPAIR = "Missing and doubtful links", "Watch a repair"
LEARNERS, ONE_RUN = "LDS beside LDS+", "One run in detail"
_VIEWS = {LINKS: links_view, REPAIR: repair_view, LEARNERS: learners_view, ONE_RUN: run_view}
_STYLE = f"<style>{Path(__file__).with_name('style.css').read_text(encoding='utf-8')}</style>"


@dataclass(eq=False)
class EdgesState:
    question: str = LINKS


def edges_page(project: Project) -> None:
    state, names = project.state(EdgesState), list(_VIEWS)
    if project.graph.unedited.total_edge_count == 0:
        names = [LEARNERS, ONE_RUN]  # The edge model learns from edges.
        state.question = state.question if state.question in names else LEARNERS
    st.html(_STYLE)
    with st.sidebar:
        side = st.container(gap="xsmall")
    with side:
        graph_picker()
    with st.container(gap="xsmall"):
        name = remembered(st.segmented_control, state, "question", "edges-")(
            "Question", names, required=True, label_visibility="collapsed"
        )
        # Each view has containers of its own, so that none inherits another's elements.
        show = _VIEWS[name]
        with st.container(key=show.__name__, gap="xsmall"):
            show(project, side.container(key=f"side-{show.__name__}", gap="xsmall"))
