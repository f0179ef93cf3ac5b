"""Ringing the predictions that the last edit flipped."""

import numpy as np
import streamlit as st

from gcnviz.core.phrases import count_of
from gcnviz.projects.project import Project
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.panels.flips import flipped_nodes
from gcnviz.ui.widgets.inputs import remembered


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
            help="Ring the nodes whose predicted class changed with the last edit.",
        )
