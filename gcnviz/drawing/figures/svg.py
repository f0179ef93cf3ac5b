"""A figure for a paper: the graph, its legend, the scale of θ, and the settings as a caption."""

import itertools
import textwrap
from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core.edits import BY_HAND
from gcnviz.core.graph import Role
from gcnviz.core.origins import ADDED, LEARNED, OWN, REMOVED
from gcnviz.core.phrases import shortened
from gcnviz.drawing import palette
from gcnviz.drawing.figures.captions import caption
from gcnviz.drawing.figures.drawing import FAINTEST_THETA, Capacity, Drawing, theta_opacity
from gcnviz.drawing.figures.templating import TEMPLATES
from gcnviz.drawing.layout import cluster_centres

CAPACITY = Capacity(nodes=100_000, edges=1_000_000)

# The figure is 1,000 units and 7 inches wide, so text of 15 units prints at 7.6 points.
_WIDTH, _PLOT, _MARGIN = 1000, 700, 18
_ROW, _CAPTION_LINE, _CAPTION_CHARACTERS = 21, 19, 128
_MOST_IN_LEGEND, _MOST_UNNAMED_CLASSES, _MOST_NAMED_NODES = 30, 10, 60
_INK = 0.12
_EDGE_STYLES = {
    OWN: ("Edge", "#59606b", None),
    REMOVED: ("Edge removed", "#59606b", "1 3"),
    ADDED: ("Edge added", "#2b7bd0", "4 2"),
    BY_HAND: ("Drawn by hand", "#1c2130", None),
}
_DERIVED_COLOURS = ("#3fa796", "#b08a3e")


def svg_figure(drawing: Drawing) -> str:
    graph = drawing.graph
    CAPACITY.check(graph, "An SVG figure")
    points = drawing.positions.astype(float) - drawing.positions.min(axis=0)
    points *= _PLOT / (points.max() or 1)
    points += (_MARGIN + (_PLOT - points[:, 0].max()) / 2, _MARGIN)
    radius = float(np.clip(135 / np.sqrt(graph.node_count), 0.5, 9))
    edge_width = round(float(np.clip(radius / 6, 0.15, 1.2)), 2)
    layers, learned = _edge_layers(drawing, points), drawing.visible_learned
    legend, legend_bottom = _legend(drawing, layers, len(learned))
    caption_top = max(points[:, 1].max() + 3 * radius, legend_bottom) + 2 * _MARGIN
    lines = textwrap.wrap(caption(graph, drawing.run), _CAPTION_CHARACTERS)
    return TEMPLATES.get_template("figure.svg").render(
        title=graph.name,
        credit=graph.credit,
        width=_WIDTH,
        height=round(caption_top + len(lines) * _CAPTION_LINE),
        margin=_MARGIN,
        edge_width=edge_width,
        edge_opacity=_edge_opacity(drawing, points, edge_width),
        layers=layers,
        learned=zip(_segments(learned, points), _opacities(learned["weight"]), strict=True),
        learned_colour=palette.LEARNED,
        radius=round(radius, 2),
        nodes=_nodes(drawing, points),
        names=_names(drawing, points, radius),
        names_are_clusters=graph.node_count > _MOST_NAMED_NODES,
        legend=legend,
        legend_left=_PLOT + 3 * _MARGIN,
        ticks=[f"{value:g}" for value in np.geomspace(FAINTEST_THETA, 1, 4)],
        caption=[(round(caption_top + at * _CAPTION_LINE), line) for at, line in enumerate(lines)],
    )


def _segments(edges: pd.DataFrame, points: np.ndarray) -> list[str]:
    ends = np.hstack([points[edges["source"]], points[edges["target"]]])
    return ["M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*each) for each in ends.tolist()]


def _edge_opacity(drawing: Drawing, points: np.ndarray, width: float) -> float:
    """Many long edges fade, so that together they darken only a share of the plot."""
    edges = drawing.edges[drawing.edges["kind"] != LEARNED]
    length = np.linalg.norm(points[edges["source"]] - points[edges["target"]], axis=1).sum()
    return round(float(np.clip(_INK * _PLOT**2 / max(length * width, 1), 0.02, 0.4)), 2)


def _opacities(theta: pd.Series) -> list[float]:
    return theta_opacity(theta.to_numpy(float)).round(2).tolist()


def _edge_layers(drawing: Drawing, points: np.ndarray) -> list[dict[str, Any]]:
    derived = zip(drawing.graph.derived, itertools.cycle(_DERIVED_COLOURS), strict=False)
    styles = {
        kind: (kind.capitalize(), colour, None) for kind, colour in derived if kind != BY_HAND
    }
    return [
        {
            "kind": kind.replace(" ", "-"),
            "name": name,
            "colour": colour,
            "dashes": dashes,
            "count": len(edges),
        }
        | {"segments": _segments(edges, points)}
        for kind, (name, colour, dashes) in (_EDGE_STYLES | styles).items()
        if len(edges := drawing.of_kind(kind))
    ]


def _nodes(drawing: Drawing, points: np.ndarray) -> dict[str, list[tuple[float, float, str]]]:
    """By shape, with the labelled nodes on top."""
    roles, colours = drawing.labels.roles, drawing.colours
    masks = {
        "unlabelled": ~np.isin(roles, [Role.TRAIN, Role.VALIDATION]),
        "validation": roles == Role.VALIDATION,
        "train": roles == Role.TRAIN,
    }
    return {
        shape: list(zip(*points[mask].round(1).T.tolist(), colours[mask], strict=True))
        for shape, mask in masks.items()
    }


def _names(drawing: Drawing, points: np.ndarray, radius: float) -> list[tuple[float, float, str]]:
    """Each node's name if there are few; else each cluster's, if colours alone would not do."""
    graph = drawing.graph
    if graph.node_count <= _MOST_NAMED_NODES:
        names = graph.ids if graph.titles is None else graph.titles
        spots = list(zip(points + np.array([0, 1.5 * radius + 12]), names, strict=True))
    elif _MOST_UNNAMED_CLASSES < len(graph.classes) <= _MOST_IN_LEGEND:
        centres = cluster_centres(points, drawing.classes)
        spots = [(centre, graph.classes[index]) for index, centre in centres.items()]
    else:
        return []
    named = []
    for (x, y), name in spots:
        text = shortened(name or "", 20)
        half = 3.6 * len(text)  # About half its width; it must clear the edge and the legend.
        named.append((round(np.clip(x, half, _PLOT + 2 * _MARGIN - half), 1), round(y, 1), text))
    return named


def _legend(
    drawing: Drawing, layers: list[dict[str, Any]], learned: int
) -> tuple[list[dict[str, Any]], float]:
    """Rows from the top, and where they end."""
    classes = drawing.legend()
    shown = sorted(sorted(classes, key=lambda row: -row[3])[:_MOST_IN_LEGEND], key=classes.index)
    first: list[dict[str, Any]] = [{"mark": "heading", "name": drawing.legend_title}]
    for _, name, colour, size in shown:
        first.append(
            {"mark": "unlabelled", "name": shortened(name, 23), "colour": colour, "count": size}
        )
    if len(classes) > len(shown):
        first.append({"mark": "none", "name": f"and {len(classes) - len(shown):,} smaller"})
    roles = [
        {"mark": role, "name": f"{role.capitalize()} label", "colour": "#ffffff", "count": size}
        for role in ("train", "validation")
        if (size := len(getattr(drawing.labels, role)))
    ]
    lines = [layer | {"mark": "edge"} for layer in layers]
    scale = [{"mark": "heading", "name": f"Top {learned:,} learned edges, θ"}, {"mark": "scale"}]
    rows, y = [], float(_MARGIN)
    for group in filter(None, [first, roles, lines, scale if learned else None]):
        for row in group:
            rows.append(row | {"y": y + 12})
            y += _ROW
        y += _ROW / 2
    return rows, y
