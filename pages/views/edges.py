"""Compare the original edges with the learned ones."""

from gcnviz.ui.edges.page import edges_page
from gcnviz.ui.session.links import linked_project

with linked_project() as project:
    edges_page(project)
