"""The whole graph as one HTML file that opens offline."""

import pandas as pd

from gcnviz.core.graph import Role
from gcnviz.core.origins import ADDED, OWN
from gcnviz.core.phrases import shortened
from gcnviz.drawing import palette
from gcnviz.drawing.figures.captions import caption
from gcnviz.drawing.figures.drawing import Capacity, Drawing, theta_opacity
from gcnviz.drawing.figures.network_page import Item, network_page

CAPACITY = Capacity(nodes=30_000, edges=100_000)

_SHAPES = {Role.TRAIN: ("diamond", 14), Role.VALIDATION: ("square", 7)}
_SPACING = 42
"""The side of the picture, in pixels at full zoom, over the square root of the node count."""


def standalone_html(drawing: Drawing) -> str:
    graph = drawing.graph
    CAPACITY.check(graph, "A stand-alone page")
    learned = drawing.visible_learned
    added = {kind.capitalize(): drawing.of_kind(kind) for kind in (*graph.derived, ADDED)}
    edges = _edges(drawing.of_kind(OWN))
    for name, table in added.items():
        edges += _edges(table, dashes=True, title=name)
    strengths = theta_opacity(learned["weight"].to_numpy(float)).round(2).tolist()
    for edge, theta, opacity in zip(_edges(learned), learned["weight"], strengths, strict=True):
        colour = {"color": palette.LEARNED, "highlight": palette.LEARNED, "opacity": opacity}
        edges.append(edge | {"color": colour, "width": 2, "title": f"Learned, θ = {theta:.3g}"})
    return network_page(
        _nodes(drawing),
        edges,
        "standalone.html",
        title=graph.name,
        caption=caption(graph, drawing.run),
        credit=graph.credit,
        legend_title=drawing.legend_title,
        legend=drawing.legend(),
        train=len(drawing.labels.train),
        validation=len(drawing.labels.validation),
        added={name: len(table) for name, table in added.items() if len(table)},
        learned=len(learned),
        learned_colour=palette.LEARNED,
    )


def _nodes(drawing: Drawing) -> list[Item]:
    graph = drawing.graph
    points = (drawing.positions * max(_SPACING * graph.node_count**0.5, 950)).round().astype(int)
    names = [title or each for title, each in zip(_titles(drawing), graph.ids, strict=True)]
    nodes = []
    for at, ((x, y), colour, role, tooltip) in enumerate(
        zip(points.tolist(), drawing.colours, drawing.labels.roles, _tooltips(drawing), strict=True)
    ):
        node = {"id": at, "x": x, "y": y, "color": colour, "title": tooltip}
        node["label"] = shortened(names[at], 24)
        if role in _SHAPES:
            node["shape"], node["size"] = _SHAPES[role]
            node |= {"borderWidth": node["size"] / 7, "color": {"background": colour}}
        nodes.append(node)
    return nodes


def _titles(drawing: Drawing) -> list[str]:
    titles = drawing.graph.titles
    return [""] * drawing.graph.node_count if titles is None else [each or "" for each in titles]


def _tooltips(drawing: Drawing) -> list[str]:
    graph, run = drawing.graph, drawing.run
    known = graph.class_names(graph.truth)
    lines = [
        [shortened(title, 300) for title in _titles(drawing)],
        [f"Id: {each}" for each in graph.ids],
        [
            name and f"{'Given' if role in _SHAPES else 'Known'} class: {name}"
            for name, role in zip(known, drawing.labels.roles, strict=True)
        ],
    ]
    if run is not None:
        guesses = zip(graph.class_names(run.predicted), run.probabilities.max(axis=1), strict=True)
        lines.append([name and f"Predicted: {name} ({share:.0%})" for name, share in guesses])
    return ["\n".join(filter(None, each)) for each in zip(*lines, strict=True)]


def _edges(edges: pd.DataFrame, **style: object) -> list[Item]:
    ends = edges[["source", "target"]].to_numpy().tolist()
    return [{"from": source, "to": target, **style} for source, target in ends]
