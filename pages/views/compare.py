"""Sweep methods over labels, edges and seeds, and set runs side by side."""

from gcnviz.ui.compare.form import begin_by_itself, sidebar
from gcnviz.ui.compare.page import comparison
from gcnviz.ui.session.links import linked_project

with linked_project() as project:
    begin_by_itself(project)
    sidebar(project)
    comparison(project)
