"""Choose labels, train, and watch the graph."""

from gcnviz.ui.explore.sidebar import sidebar
from gcnviz.ui.explore.stage import stage
from gcnviz.ui.links import linked_project

with linked_project() as project:
    project.keep_up()
    stage(project)
    sidebar(project)
