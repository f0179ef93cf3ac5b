"""How a graph and a result look before anything is selected or marked. It needs no Streamlit."""

import numpy as np

from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.drawing.layout import cluster_centres
from gcnviz.ui.explore.colourings import COLOURINGS, Labelled, predicted_classes
from gcnviz.ui.explore.shown_step import ShownStep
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


def base_picture(
    project: Labelled, shown: ShownStep | None, positions: np.ndarray, colour_by: str, count: int
) -> Paint:
    """`count` is how many learned edges to draw, and how many doubted ones."""
    graph = project.graph
    fields = [
        Field("Predicted", predicted_classes(graph, shown), graph.classes),
        Field("True class", graph.truth, graph.classes),
        Field("Role", project.labels.roles, _ROLE_NAMES),
    ]
    kept, overlays = starting_edges(shown.graph, shown.task) if shown else (None, ())
    if shown and shown.graph.edits.edges != graph.edits.edges:
        kept = None  # It is in the order of the edges from before the last edit.
    if shown:
        fields.insert(1, Field.percent("Confidence", shown.frame.confidence))
    if shown and (theta := shown.theta):
        overlays = (*overlays, doubted_overlay(theta, count), learned_overlay(theta, count))
    colouring = COLOURINGS[colour_by](project, shown)
    return Paint(
        colouring,
        roles=project.labels.roles,
        fields=fields,
        edge_strength=kept,
        overlays=(*overlays, *hand_overlays(graph)),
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
