"""Choose labels, train, and watch the graph."""

import streamlit as st

from gcnviz.ui.explore.sidebar import sidebar
from gcnviz.ui.explore.stage import stage
from gcnviz.ui.session.links import linked_project

# A browser takes seconds to load the code of the controls and charts, so the graph goes first.
graph_alone = "explored" not in st.session_state

with linked_project() as project:
    project.train_if_due()
    stage(project, graph_alone)
    if graph_alone:
        st.sidebar.skeleton(height=200)
    else:
        sidebar(project)
st.session_state["explored"] = True
