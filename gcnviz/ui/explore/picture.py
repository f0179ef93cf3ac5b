"""How the graph looks on Explore."""

import numpy as np

from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.drawing.layout import cluster_centres
from gcnviz.projects.project import Project
from gcnviz.ui.explore.colourings import COLOURINGS, predicted_classes
from gcnviz.ui.explore.explain.marks import Marks
from gcnviz.ui.explore.shown_step import ShownStep
from gcnviz.ui.explore.state import learned_count, state_of
from gcnviz.ui.graph_view import Caption, Colouring, Field, Paint
from gcnviz.ui.panels.edge_layers import (
    doubted_overlay,
    hand_overlays,
    learned_overlay,
    starting_edges,
)
from gcnviz.ui.panels.landmarks import region_names
from gcnviz.ui.panels.papers import newly_added

_MOST_DISTINCT_COLOURS = 10
_ROLE_NAMES = [{Role.NONE: "unlabelled"}.get(role, role.name.lower()) for role in Role]


def picture(
    project: Project,
    shown: ShownStep | None,
    marks: Marks,
    positions: np.ndarray,
) -> Paint:
    graph = project.graph
    fields = [
        Field("Predicted", predicted_classes(graph, shown), graph.classes),
        Field("True class", graph.truth, graph.classes),
        Field("Role", project.labels.roles, _ROLE_NAMES),
    ]
    kept, overlays = starting_edges(shown.graph, shown.task) if shown else (None, ())
    if shown:
        fields.insert(1, Field.percent("Confidence", shown.frame.confidence))
    if shown and shown.theta:
        theta, count = shown.theta, learned_count(project)
        overlays = (*overlays, doubted_overlay(theta, count), learned_overlay(theta, count))
    emphasis = None
    if project.highlight:
        emphasis = np.isin(np.arange(graph.node_count), project.highlight.nodes)
    colouring = COLOURINGS[state_of(project).colour_by](project, shown)
    return Paint(
        colouring,
        roles=project.labels.roles,
        emphasis=emphasis,
        selected=project.selected,
        fields=fields,
        edge_strength=kept,
        overlays=(*overlays, *hand_overlays(graph), *marks.paths),
        ringed=marks.ringed,
        captions=_cluster_names(graph, colouring, positions) or region_names(graph, positions),
        new=newly_added(graph),
    )


def _cluster_names(graph: Graph, colouring: Colouring, positions: np.ndarray) -> list[Caption]:
    """Past ten classes, colours alone are too hard to tell apart."""
    count = len(graph.classes)
    if count <= _MOST_DISTINCT_COLOURS or tuple(colouring.names[:count]) != graph.classes:
        return []
    classes = np.where(colouring.codes < count, colouring.codes, UNKNOWN)
    centres = cluster_centres(positions, classes)
    return [Caption(graph.classes[index], x, y) for index, (x, y) in centres.items()]
