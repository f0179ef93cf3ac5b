"""Charts that fill a slide's panel and can be read from the back of a room."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from numpy.typing import ArrayLike
from streamlit.delta_generator import DeltaGenerator

from gcnviz.drawing import palette
from gcnviz.ui.derivation.pictures import PRESENT
from gcnviz.ui.derivation.scene import Scene
from gcnviz.ui.widgets.charts import chart, figure
from gcnviz.ui.widgets.escaping import escaped

Trace = dict[str, Any]

BLUE, AMBER, GREEN = palette.class_colours(3)
PINK, GREY = "#e0218a", palette.UNDECIDED
LOGARITHMIC = {"type": "log", "exponentformat": "power"}

_FILL: Any = "stretch"  # lesson.css sets the height, from that of the window.


def line(x: ArrayLike, y: ArrayLike, name: str, colour: str, dash: str = "solid") -> Trace:
    pen = {"color": colour, "width": 3.5 if PRESENT.value else 2.5, "dash": dash}
    return _trace("scatter", x, y, name) | {"mode": "lines", "line": pen}


def dots(x: ArrayLike, y: ArrayLike, name: str, colour: str, size: int = 7, **marker: Any) -> Trace:
    marker |= {"color": colour, "size": size * (1.25 if PRESENT.value else 1)}
    return _trace("scatter", x, y, name) | {"mode": "markers", "marker": marker}


def here(x: float, y: float, colour: str = PINK) -> Trace:
    """The point that the controls have chosen."""
    return dots([x], [y], "", colour, 14)


def bars(x: ArrayLike, y: ArrayLike, name: str, colour: str, **more: Any) -> Trace:
    return _trace("bar", x, y, name) | {"marker": {"color": colour}} | more


def class_dots(scene: Scene, x: np.ndarray, y: np.ndarray) -> list[Trace]:
    """A dot for each node in the colour of its true class, and a diamond if it is labelled."""
    graph = scene.graph
    colours = [*palette.colours_of(graph), GREY]
    names = [*graph.classes, "unknown"]
    present = np.unique(graph.truth)
    labelled = scene.labels.train
    return [
        *(
            dots(x[members], y[members], f"truly {escaped(names[index])}", colours[index], 9)
            | {"showlegend": len(present) <= 3}
            for index in present
            for members in [graph.truth == index]
        ),
        *(
            dots(x[[node]], y[[node]], "", colours[graph.truth[node]], 16, symbol="diamond")
            for node in labelled
        ),
    ]


def halves() -> DeltaGenerator:
    """Holds two charts, one above the other."""
    return st.container(key="lesson-halves", gap=None)


def plot(name: str, traces: Sequence[Trace], x: str, y: str, **layout: Any) -> None:
    """`x` and `y` title the axes; `xaxis` and `yaxis` say more about them."""
    series = [pd.DataFrame({"series": t["name"], "x": t["x"], "y": t["y"]}) for t in traces]
    _show(name, traces, pd.concat(series), x, y, layout)


def matrix_plot(name: str, matrix: np.ndarray, title: str, colour: str, **layout: Any) -> None:
    """Entries from 0 to 1 as depth of colour, which reads on both themes."""
    red, green, blue = bytes.fromhex(colour[1:])
    trace = {
        "type": "heatmap",
        "z": matrix,
        "zmin": 0,
        "zmax": float(matrix.max()) or 1,
        "colorscale": [
            [0, "rgba(140,146,160,0.1)"],
            [1e-6, f"rgba({red},{green},{blue},0.1)"],
            [1, colour],
        ],
        "colorbar": {"thickness": 8, "len": 0.6, "outlinewidth": 0, "xpad": 4, "tickfont": _font()},
        "hovertemplate": "row %{y}, column %{x}: %{z:.2f}<extra></extra>",
    } | layout.pop("trace", {})
    axis = {"showgrid": False, "zeroline": False, "constrain": "domain"} | layout.pop("axes", {})
    layout |= {"xaxis": axis, "yaxis": axis | {"autorange": "reversed", "scaleanchor": "x"}}
    _show(name, [trace], pd.DataFrame(matrix), title, "", layout)


def _trace(kind: str, x: ArrayLike, y: ArrayLike, name: str) -> Trace:
    return {
        "type": kind,
        "x": np.asarray(x),
        "y": np.asarray(y),
        "name": name,
        "showlegend": bool(name),
    }


def _font() -> dict[str, Any]:
    return {"size": 16 if PRESENT.value else 13}


def _show(
    name: str, traces: Sequence[Trace], table: pd.DataFrame, x: str, y: str, layout: dict[str, Any]
) -> None:
    font = _font()
    for axis, title in (("xaxis", x), ("yaxis", y)):
        titled = {"title": {"text": title, "font": font, "standoff": 6}, "tickfont": font}
        layout[axis] = titled | {"automargin": True} | layout.get(axis, {})
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": font}
    legend |= layout.pop("legend", {})
    margin = {"l": 4.2 * font["size"] if y else 0, "r": 8, "t": 10, "b": 0}
    shown = figure(traces, **{"legend": legend, "margin": margin, "showlegend": True} | layout)
    chart(shown, f"derivation-{name}", table, height=_FILL, moving="x" in traces[0])
