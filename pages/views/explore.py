"""Choose labels, train, and watch the graph."""

import streamlit as st

from gcnviz.ui.explore.sidebar import sidebar
from gcnviz.ui.explore.stage import stage
from gcnviz.ui.links import follow_link, update_link
from gcnviz.ui.text import plain
from gcnviz.ui.workspace import current_project, current_workspace

complaint = follow_link(current_workspace())
project = current_project()
project.keep_up()
stage(project)
sidebar(project)
update_link(project)
if complaint:
    st.toast(plain(complaint), icon=":material/link_off:", duration="infinite")
