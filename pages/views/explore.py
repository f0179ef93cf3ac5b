"""Choose labels, train, and watch the graph."""

from gcnviz.ui.explore.sidebar import sidebar
from gcnviz.ui.explore.stage import stage
from gcnviz.ui.workspace import current_project

project = current_project()
project.keep_up()
stage(project)
sidebar(project)
