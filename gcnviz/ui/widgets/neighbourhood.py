"""A draggable pyvis view of a few dozen nodes. All text is given raw and is shown as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import streamlit as st

from gcnviz.core.phrases import shortened
from gcnviz.drawing import palette
from gcnviz.drawing.figures.network_page import Item, network_page

_LONGEST_LABEL = 22


@dataclass(frozen=True)
class Node:
    id: int
    """Any distinct integer, such as the node's position in its graph."""
    label: str = ""
    colour: str = palette.UNDECIDED
    size: float = 9
    """The radius in pixels."""
    shape: Literal["dot", "square", "diamond", "triangle", "star", "hexagon"] = "dot"
    tooltip: str = ""
    """It may have several lines."""


@dataclass(frozen=True)
class Edge:
    source: int
    target: int
    width: float = 1.5
    colour: str = palette.UNDECIDED
    dashes: bool = False
    label: str = ""
    tooltip: str = ""


def neighbourhood(
    nodes: Sequence[Node],
    edges: Sequence[Edge],
    centre: int | None = None,
    height: int = 360,
    description: str = "The neighbourhood of a node",
) -> None:
    """Draw the nodes, with a ring round `centre`. `description` is for screen readers."""
    page = network_page(
        [_node(node, node.id == centre) for node in nodes],
        [_edge(edge) for edge in edges],
        "neighbourhood.html",
        title=description,
    )
    st.iframe(page, height=height, alt=description)


def _node(node: Node, is_centre: bool) -> Item:
    item: Item = {
        "id": int(node.id),
        "color": node.colour,
        "size": float(node.size),
        "shape": node.shape,
    } | _text(node.label, node.tooltip)
    if is_centre:
        ring = {"background": node.colour, "border": "#80848c"}
        item |= {"x": 0, "y": 0, "mass": 4, "borderWidth": 4, "borderWidthSelected": 4}
        item["color"] = ring
    return item


def _edge(edge: Edge) -> Item:
    return {
        "from": int(edge.source),
        "to": int(edge.target),
        "width": float(edge.width),
        "color": edge.colour,
        "dashes": bool(edge.dashes),
    } | _text(edge.label, edge.tooltip)


def _text(label: str, tooltip: str) -> Item:
    """An empty tooltip is left out, as it would show an empty box."""
    texts = {"label": shortened(label, _LONGEST_LABEL), "title": str(tooltip)}
    return {name: text for name, text in texts.items() if text}
