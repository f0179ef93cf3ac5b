"""Explore's picture in a notebook's cell: `gcnviz.show`."""

from dataclasses import replace

import numpy as np

from gcnviz.core.arguments import one_of, whole_number, wrong
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.limits import Limit
from gcnviz.export.saved import Saved
from gcnviz.projects import shared
from gcnviz.training.run import Run
from gcnviz.ui.explore.base_picture import base_picture
from gcnviz.ui.explore.colourings import COLOURINGS
from gcnviz.ui.explore.shown_step import ShownStep
from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.graph_view.framed import FramedView
from gcnviz.ui.panels.edge_layers import readable_count

# The picture is stored in the notebook, which at these sizes grows by some 30 MB.
_NODES = Limit(200_000, "nodes")
_EDGES = Limit(2_000_000, "edges")
_LEAST_HEIGHT = 200


def show(
    source: Graph | Run,
    *,
    colour_by: str | None = None,
    learned_edges: int | None = None,
    height: int = 560,
) -> FramedView:
    """The dashboard's canvas, with pan, zoom, hover and search, for a notebook to draw.

    A graph is coloured by its `true` classes. A run is coloured by the `predicted` ones, or by
    `true`, `errors`, `confidence` or `hops`. `learned_edges` is how many of its new edges to draw,
    and how many doubted ones. `height` is in pixels.
    """
    if isinstance(source, Run):
        graph, labels, colour_by = source.graph, source.labels, _colouring(colour_by, "Predicted")
        title, shown = f"{source.settings.definition.title} on {graph.name}", _result(source)
    elif isinstance(source, Graph):
        graph, labels = source, Labels(np.zeros(source.node_count, np.uint8))
        title, shown, colour_by = graph.name, None, _colouring(colour_by, "True")
        if colour_by != "True":
            raise InputError(f"colour_by={colour_by.lower()!r} needs a run, from gcnviz.train")
    else:
        raise wrong("what is shown", "a graph from gcnviz.load or a run", source)
    height = whole_number("height", height, _LEAST_HEIGHT)
    count = readable_count(graph.node_count) if learned_edges is None else learned_edges
    count = whole_number("learned_edges", count, 0)
    _NODES.check(graph.node_count, "In a notebook")
    _EDGES.check(graph.total_edge_count, "In a notebook")

    positions = shared.positions(graph)
    look = base_picture(Saved(graph, labels), shown, positions, colour_by, count)
    if shown is None:  # Only a run gives nodes their roles.
        look = replace(look, fields=[each for each in look.fields if each.name != "Role"])
    return FramedView.of(title, Geometry.of(graph, positions), look, height)


def _colouring(given: object, default: str) -> str:
    return default if given is None else one_of("colour_by", given, COLOURINGS)


def _result(run: Run) -> ShownStep:
    return ShownStep(
        run.graph, run.labels, run.settings, run.task, run.history, run.result, run.theta, run
    )
