"""What the panels mark on the canvas, and the notes on it that say what the marks mean."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import streamlit as st

from gcnviz.core.phrases import count_of, shortened
from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain import flips, new_paper, node, suggestions
from gcnviz.ui.explore.state import NODE_TAB, PAPER_TAB, state_of
from gcnviz.ui.graph_view import Overlay
from gcnviz.ui.widgets.escaping import plain
from gcnviz.ui.widgets.inputs import button

_HARD_TO_SPOT = 30
"""So few highlighted nodes are ringed too."""


@dataclass(frozen=True, eq=False)
class Marks:
    ringed: np.ndarray
    paths: Sequence[Overlay]
    cited: np.ndarray | None = None
    """The nodes among which a pasted paper lands."""


def marks_of(project: Project, tab: str) -> Marks:
    ringed = _ringed_before_flips(project)
    return Marks(
        flips.ringed_flips(project) if ringed is None else ringed,
        node.path_overlays(project) if tab == NODE_TAB else (),
        _cited(project),
    )


def _ringed_before_flips(project: Project) -> np.ndarray | None:
    """A ring means one thing at a time."""
    if (cited := _cited(project)) is not None:
        return cited
    if project.highlight:
        nodes = project.highlight.nodes
        return nodes if len(nodes) <= _HARD_TO_SPOT else nodes[:0]
    if state_of(project).suggestions:
        return suggestions.waiting_nodes(project)
    return None


def _cited(project: Project) -> np.ndarray | None:
    paper = new_paper.placed(project) if state_of(project).tab == PAPER_TAB else None
    return paper.cited if paper and len(paper.cited) else None


def canvas_notes(project: Project, laying_out: bool, clearable: bool) -> None:
    def clear() -> None:
        project.highlight = None

    with st.container(key="canvas-notes", gap="xxsmall", horizontal_alignment="right"):
        if laying_out:
            st.caption("Laying out the hidden layer…", width="content")
        flips.flips_switch(project, rings_taken=_ringed_before_flips(project) is not None)
        if project.highlight and clearable:
            description, nodes = project.highlight.description, project.highlight.nodes
            button(
                plain(f"{shortened(description, 70)}: {count_of(len(nodes), 'node')}"),
                key="clear-highlight",
                icon=":material/close:",
                size="small",
                help="Show all nodes in colour again.",
                on_click=clear,
            )
