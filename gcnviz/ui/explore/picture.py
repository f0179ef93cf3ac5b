"""How the graph looks on Explore."""

import numpy as np

from gcnviz.graph import UNKNOWN, Graph, Role
from gcnviz.layout import cluster_centres
from gcnviz.ui.edge_layers import learned_overlay, starting_edges
from gcnviz.ui.explain.marks import Marks
from gcnviz.ui.explore.colourings import COLOURINGS, predicted_classes
from gcnviz.ui.explore.moment import Moment
from gcnviz.ui.explore.toolbar import ViewOptions
from gcnviz.ui.graph_view import Caption, Colouring, Field, Paint
from gcnviz.ui.project import Project

_MOST_DISTINCT_COLOURS = 10
_ROLE_NAMES = [{Role.NONE: "unlabelled"}.get(role, role.name.lower()) for role in Role]


def picture(
    project: Project,
    moment: Moment | None,
    options: ViewOptions,
    marks: Marks,
    positions: np.ndarray,
) -> Paint:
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
        overlays = (*overlays, learned_overlay(moment.theta, options.learned_count))
    emphasis = None
    if project.highlight:
        emphasis = np.isin(np.arange(graph.node_count), project.highlight[1])
    colouring = COLOURINGS[options.colour_by](project, moment)
    return Paint(
        colouring,
        roles=project.labels.roles,
        emphasis=emphasis,
        selected=project.selected,
        fields=fields,
        edge_strength=kept,
        overlays=(*overlays, *marks.paths),
        ringed=marks.ringed,
        captions=_cluster_names(graph, colouring, positions),
    )


def _cluster_names(graph: Graph, colouring: Colouring, positions: np.ndarray) -> list[Caption]:
    """Past ten classes, colours alone are too hard to tell apart."""
    count = len(graph.classes)
    if count <= _MOST_DISTINCT_COLOURS or tuple(colouring.names[:count]) != graph.classes:
        return []
    classes = np.where(colouring.codes < count, colouring.codes, UNKNOWN)
    centres = cluster_centres(positions, classes)
    return [Caption(graph.classes[index], x, y) for index, (x, y) in centres.items()]
