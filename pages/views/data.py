"""Bring a graph, or choose one of those at hand."""

from gcnviz.ui.data.page import data_page
from gcnviz.ui.session.links import linked_project

with linked_project() as project:
    data_page(project)
