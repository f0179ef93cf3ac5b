"""Lists of names over bars, which draw at once and may be clicked."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from gcnviz.core.graph import Graph
from gcnviz.drawing import palette
from gcnviz.training.run import Run
from gcnviz.ui.widgets.choices import choice
from gcnviz.ui.widgets.escaping import escaped


@dataclass(frozen=True)
class Bar:
    name: str
    value: str = ""
    length: float = 0
    """From 0 to 1."""
    colour: str = palette.UNDECIDED
    choice: str = ""
    """Attributes from `choices.choice`, which make the row a button."""
    dot: bool = False
    """Whether a dot of the colour comes before the name."""


def bars(rows: Sequence[Bar], name: str) -> None:
    st.html(f'<div class="gcnviz-bars {name}">{"".join(map(_row, rows))}</div>')


def heading(text: str, detail: str = "") -> None:
    st.html(f'<h3 class="gcnviz-heading">{escaped(text)} <small>{escaped(detail)}</small></h3>')


def node_name(graph: Graph, node: int) -> str:
    title = None if graph.titles is None else graph.titles[node]
    return title if isinstance(title, str) and title else f"Node {graph.ids[node]}"


def class_colour(graph: Graph, name: str | None) -> str:
    """By name, since classes may have been added or renamed after a run."""
    colours = dict(zip(graph.classes, palette.colours_of(graph), strict=True))
    return colours.get(name or "", palette.UNDECIDED)


def class_bar(graph: Graph, name: str, share: float, choice: str = "") -> Bar:
    return Bar(name, f"{share:.1%}", share, class_colour(graph, name), choice, dot=True)


def link_bar(graph: Graph, run: Run, node: int, theta: float) -> Bar:
    """The far end of a link, in the colour of its predicted class. A click selects it."""
    colour = class_colour(graph, run.graph.class_name(run.predicted[node]))
    name = node_name(run.graph, node)
    return Bar(name, f"θ {theta:.2g}", theta, colour, choice("node", node), dot=True)


def _row(bar: Bar) -> str:
    tag, name = "button" if bar.choice else "div", escaped(bar.name)
    dot = '<i class="gcnviz-swatch"></i>' if bar.dot else ""
    return (
        f'<{tag} {bar.choice} title="{name}" style="--tint:{bar.colour};--length:{bar.length:.1%}">'
        f"<span>{dot}{name}</span><data>{escaped(bar.value)}</data></{tag}>"
    )
