"""The parts of a slide's stage: a row of controls, graphs, and a line of figures."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from gcnviz.core.graph import UNKNOWN
from gcnviz.core.hops import hops_from
from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import MOST_NODES, Scene
from gcnviz.ui.graph_view import Colouring, Field, Paint, Pick, Tool, graph_view, paint
from gcnviz.ui.widgets.escaping import escaped

PRESENT = Control("present", "Present", False, (False, True))
NODE = Control("node", "Node (or click one)", None, range(MOST_NODES))


def control_row() -> DeltaGenerator:
    return st.container(
        key="lesson-controls", horizontal=True, vertical_alignment="center", wrap=False
    )


def panels(*widths: float) -> list[DeltaGenerator]:
    return list(st.columns(widths, gap="xsmall"))


def readout(figures: Mapping[str, str]) -> None:
    parts = (
        f"<span>{escaped(name)} <b>{escaped(text)}</b></span>" for name, text in figures.items()
    )
    st.html(f'<div class="lesson-readout">{"".join(parts)}</div>')


def number(value: float, places: int = 2) -> str:
    """With a true minus sign, and never as -0.00."""
    return f"{round(value, places) + 0.0:,.{places}f}".replace("-", "−")


def percent(share: float | None) -> str:
    return "none held out" if share is None else f"{share:.0%}"


def draw(
    scene: Scene,
    look: Paint,
    key: str,
    on_pick: Callable[[Pick], None] | None = None,
    tool: Tool = "inspect",
    narrow: bool = False,
) -> None:
    with st.container(gap=None):
        graph_view(
            scene.upright if narrow else scene.geometry,
            key=key,
            height="var(--lesson-picture)",
            tools=(tool,),
            on_pick=on_pick,
            scale=1.35 if PRESENT.value else 1.1,
            search=tool == "add",
        )
        paint(key, look)


def signal_look(signal: np.ndarray, title: str, limit: float | None = None) -> Paint:
    """Blue below zero and red above, fullest at `limit` or else at the largest value."""
    limit = limit or float(np.abs(signal).max()) or 1.0
    end = f"{limit:,.0f}" if limit >= 10 else f"{limit:.2g}"
    return Paint(
        Colouring.by_value(signal, -limit, limit, title, diverging=True, ends=(f"−{end}", end)),
        fields=[Field.text("Value", [number(each, 3) for each in signal])],
    )


def reach_look(scene: Scene, node: int, response: np.ndarray, title: str) -> Paint:
    """The size of a response on a logarithmic scale, grey only where it is exactly zero."""
    size = np.log10(np.where(response == 0, np.nan, np.abs(response)))
    hops = hops_from(scene.adjacency, np.array([node]))
    return Paint(
        Colouring.by_value(size, -3, 0, title, ends=("≤ 0.001", "1"), unknown="exactly 0"),
        selected=node,
        node_text=[f"{each:.0f}" if np.isfinite(each) else "" for each in hops],
        fields=[Field.text("Value", [f"{each:.2g}" for each in response])],
    )


def prediction_look(scene: Scene, predicted: np.ndarray) -> Paint:
    """Predicted classes, with a ring round each mistake."""
    graph = scene.graph
    colouring = Colouring.by_class(predicted, graph, "Predicted")
    absent = set(range(len(graph.classes))) - set(graph.truth.tolist())
    names = ["" if index in absent else name for index, name in enumerate(colouring.names)]
    judged = (predicted != UNKNOWN) & (graph.truth != UNKNOWN)
    return Paint(
        replace(colouring, names=names),
        roles=scene.labels.roles,
        ringed=np.flatnonzero(judged & (predicted != graph.truth)),
        fields=[
            Field("Predicted", predicted, graph.classes),
            Field("True class", graph.truth, graph.classes),
        ],
    )


def node_picker(scene: Scene) -> int:
    """The chosen node. It starts far from the best-connected one, where reach grows slowly."""
    graph, node = scene.graph, NODE.value
    if node is None or node >= graph.node_count:
        hops = hops_from(scene.adjacency, np.array([graph.degrees.argmax()]))
        node = int(np.nan_to_num(hops, posinf=0).argmax())
    return NODE.menu(graph.ids.__getitem__, shown=node, options=range(graph.node_count), width=170)


def choose_node(pick: Pick) -> None:
    if len(pick.nodes):
        NODE.set(int(pick.nodes[0]))
