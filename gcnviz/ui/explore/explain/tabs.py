"""The tabs beside the graph. Only the open one is computed."""

from functools import partial

import streamlit as st

from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain import mistakes, new_paper, node
from gcnviz.ui.explore.state import ERRORS_TAB, NODE_TAB, PAPER_TAB, TRAINING_TAB, state_of
from gcnviz.ui.widgets import choices
from gcnviz.ui.widgets.inputs import remembered

_PANELS = {
    NODE_TAB: node.node_panel,
    ERRORS_TAB: mistakes.errors_panel,
    PAPER_TAB: new_paper.new_paper_panel,
}


def follow_selection(project: Project) -> str:
    """Selecting a node opens its tab, and letting go of it goes back. Returns the open tab."""
    state = state_of(project)
    if project.selected != state.followed:
        state.tab_before = state.tab_before if state.tab == NODE_TAB else state.tab
        state.tab = state.tab_before if project.selected is None else NODE_TAB
        state.followed = project.selected
    return state.tab


def tab_bar(project: Project) -> None:
    def select(position: int) -> None:
        if 0 <= position < project.graph.node_count:
            project.selected = position
            state_of(project).tab = NODE_TAB

    remembered(st.segmented_control, state_of(project), "tab")(
        "Panel",
        [
            TRAINING_TAB,
            *(tab for tab in _PANELS if tab != PAPER_TAB or new_paper.takes_text(project)),
        ],
        required=True,
        label_visibility="collapsed",
        width="stretch",
    )
    choices.listen(
        {
            "node": select,
            "class": partial(node.explain_class, project),
            "cell": partial(mistakes.select_cell, project),
        }
    )


def explanation(project: Project, tab: str) -> None:
    """These are of the finished run, so they stay out of the fragment that ticks."""
    if tab in _PANELS:
        with st.container(key="explanation", gap="xsmall"):
            _PANELS[tab](project)
