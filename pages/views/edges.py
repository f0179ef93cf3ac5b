"""Compare the original edges with the learned ones."""

import streamlit as st

from gcnviz.ui.edges.page import edges_page
from gcnviz.ui.links import follow_link, update_link
from gcnviz.ui.text import plain
from gcnviz.ui.workspace import current_project, current_workspace

complaint = follow_link(current_workspace())
project = current_project()
edges_page(project)
update_link(project)
if complaint:
    st.toast(plain(complaint), icon=":material/link_off:", duration="infinite")
