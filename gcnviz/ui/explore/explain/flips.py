"""The predictions that the last change of labels flipped."""

import numpy as np
import streamlit as st

from gcnviz.analysis.errors import flipped
from gcnviz.core.cache import cached_on_owner
from gcnviz.core.phrases import count_of
from gcnviz.projects.project import Project, Request
from gcnviz.training.run import Run
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.widgets.inputs import remembered


def flipped_nodes(project: Project) -> np.ndarray | None:
    """None unless the last two runs differ in their labels alone, and the last is being shown."""
    if project.training or len(project.runs) < 2:
        return None
    return _flipped(*project.runs[-2:])


def ringed_flips(project: Project) -> np.ndarray:
    nodes = flipped_nodes(project) if state_of(project).ring_flips else None
    return np.array([], np.int64) if nodes is None else nodes


def flips_switch(project: Project, rings_taken: bool) -> None:
    nodes = flipped_nodes(project)
    if nodes is None:
        return
    text = f"{count_of(len(nodes), 'prediction')} flipped"
    if rings_taken or len(nodes) == 0:
        st.caption(text, width="content")
    else:
        remembered(st.toggle, state_of(project), "ring_flips")(
            text,
            help="Ring the nodes whose predicted class changed with the last change of labels.",
        )


@cached_on_owner
def _flipped(before: Run, after: Run) -> np.ndarray | None:
    changed = Request(after.graph, after.labels, after.settings).differences(before)
    if changed != ["labels"] or before.labels == after.labels or before.stopped or after.stopped:
        return None  # Renaming a class changes its name everywhere, and flips nothing.
    return flipped(before, after)
