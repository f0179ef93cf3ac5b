"""Pieces that several of the page's views are made of."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.phrases import file_stem
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.graph_view import Colouring, Field, Geometry, Overlay, Paint, Pick, graph_view
from gcnviz.ui.widgets.escaping import escaped
from gcnviz.ui.widgets.inputs import csv_button

HALF_WIDTH_HEIGHT = "clamp(360px, 25vw + 170px, 100vh - 265px)"
"""For one of two views in a row, whose width is what limits the drawing."""


def canvas(
    project: Project, geometry: Geometry, key: str, height: str, search: bool = True
) -> None:
    """A view on the page's one camera, in which a click selects a node."""

    def select(pick: Pick) -> None:
        project.selected = int(pick.nodes[0]) if len(pick.nodes) else None

    graph_view(
        geometry, key=key, height=height, on_pick=select, camera_group="edges", search=search
    )


def heading(name: str, *facts: str, help: str | None = None) -> None:
    """All of it is Markdown, so users' text must go through `plain` first."""
    details = f" &nbsp; :small[{' · '.join(facts)}]" if facts else ""
    st.markdown(f"**{name}**{details}", help=help)


def answer(sentence: str, detail: str = "") -> None:
    """What a view has found, above its pictures."""
    st.html(f'<p class="gcnviz-answer"><b>{escaped(sentence)}</b> {escaped(detail)}</p>')


def trust_note(run: Run) -> str:
    """What LDS+ multiplied each kind of θ by. Empty for any other run."""
    weights = run.history.iloc[-1].filter(like="trust_")
    listed = ", ".join(
        f"{str(name).removeprefix('trust_')} {each:g}" for name, each in weights.items()
    )
    return listed and f"Its trust in each kind of link, as chosen on the labels: {listed}."


def class_look(graph: Graph, run: Run | None) -> Paint:
    """Nodes by their true class, or by the run's prediction where none is known."""
    unknown, fields = graph.truth == UNKNOWN, [Field("True class", graph.truth, graph.classes)]
    classes, title = graph.truth, "True class"
    if run and run.graph.classes == graph.classes:
        fields.append(Field("Predicted", run.predicted, graph.classes))
        if unknown.any():
            classes, title = np.where(unknown, run.predicted, classes), "Class, or prediction"
    return Paint(Colouring.by_class(classes, graph, title, "Unknown"), fields=fields)


def overlay(
    name: str, pairs: Edges, colour: str, strength: float = 1, dashed: bool = False
) -> Overlay:
    """With no pairs, it stays out of the legend."""
    strengths = np.full(len(pairs), strength)
    name = name if len(pairs) else ""
    return Overlay(name, pairs.sources, pairs.targets, strengths, colour, dashed)


def edges_download(graph: Graph, edges: Edges, kinds: Callable[[], np.ndarray]) -> None:
    def table() -> pd.DataFrame:
        ends = {"source": graph.ids[edges.sources], "target": graph.ids[edges.targets]}
        return pd.DataFrame(ends | {"weight": edges.values, "kind": kinds()})

    csv_button(
        f"{file_stem(graph.name)}-repaired.csv",
        table,
        "Download the repaired graph",
        key="repaired-csv",
        type="secondary",
        size="medium",
        icon=":material/download:",
        width="stretch",
        help="Its edges as they now stand, each with its kind.",
    )
