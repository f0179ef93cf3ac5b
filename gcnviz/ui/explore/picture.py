"""How the graph looks on Explore."""

import numpy as np

from gcnviz.graph import Role
from gcnviz.ui.edge_layers import learned_overlay, starting_edges
from gcnviz.ui.explore.colourings import COLOURINGS, predicted_classes
from gcnviz.ui.explore.moment import Moment
from gcnviz.ui.graph_view import Field, Paint
from gcnviz.ui.project import Project

_ROLE_NAMES = [{Role.NONE: "unlabelled"}.get(role, role.name.lower()) for role in Role]


def picture(project: Project, moment: Moment | None, colour_by: str, learned_count: int) -> Paint:
    graph = project.graph
    fields = [
        Field("Predicted", predicted_classes(graph, moment), graph.classes),
        Field("True class", graph.truth, graph.classes),
        Field("Role", project.labels.roles, _ROLE_NAMES),
    ]
    kept, overlays = starting_edges(moment.graph, moment.task) if moment else (None, ())
    if moment:
        fields.insert(1, Field.percent("Confidence", moment.frame.confidence))
    if moment and moment.theta:
        overlays = (*overlays, learned_overlay(moment.theta, learned_count))
    emphasis = None
    if project.highlight:
        emphasis = np.isin(np.arange(graph.node_count), project.highlight[1])
    return Paint(
        COLOURINGS[colour_by](project, moment),
        roles=project.labels.roles,
        emphasis=emphasis,
        selected=project.selected,
        fields=fields,
        edge_strength=kept,
        overlays=overlays,
    )
