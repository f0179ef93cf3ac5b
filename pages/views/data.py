"""Bring a graph, or choose one of those at hand."""

from gcnviz.ui.data.page import data_page
from gcnviz.ui.session.workspace import current_workspace

data_page(current_workspace())
