"""Plotly charts with one look, each of which can be saved as SVG or CSV."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from numpy.typing import ArrayLike
from plotly.io.json import to_json_plotly

from gcnviz.ui.widgets.inputs import csv_button

GUIDE_COLOUR = "#8a93a6"
_LAYOUT = {
    "template": {},  # Streamlit's theme is applied in the browser.
    "margin": {"l": 0, "r": 4, "t": 24, "b": 0},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}},
    "font": {"size": 12},
    "dragmode": False,
}
_points = st.components.v2.component(
    "gcnviz_chart_points",
    js=Path(__file__).with_name("chart_points.js").read_text(encoding="utf-8"),
)


def figure(traces: Sequence[dict[str, Any]], **layout: Any) -> go.Figure:
    """A figure from Plotly's nested dictionaries. Checking them would cost more than the rerun."""
    return go.Figure({"data": list(traces), "layout": _LAYOUT | layout}, _validate=False)


def titled(text: str, standoff: int = 6) -> dict[str, Any]:
    """An axis with this title."""
    return {"title": {"text": text, "font": {"size": 12}, "standoff": standoff}}


def rule(x: float) -> dict[str, Any]:
    """A dotted line up the whole chart."""
    line = {"color": GUIDE_COLOUR, "width": 1, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "line": line}


def curve(x: ArrayLike, y: ArrayLike, name: str, colour: str, **more: Any) -> dict[str, Any]:
    """A line through the points, or a dot if there is only one."""
    points = {"x": np.asarray(x), "y": np.asarray(y, np.float32)}
    mode = "lines" if len(points["x"]) > 1 else "markers"
    line = {"color": colour, "width": 1.6}
    return {"type": "scatter", **points, "name": name, "mode": mode, "line": line, **more}


def chart(
    shown: go.Figure, name: str, table: pd.DataFrame | None, height: int = 260, moving: bool = False
) -> None:
    """Draw it, with downloads of the picture and of `table`. `name` is the key and file name.

    Streamlit rebuilds a chart whenever it changes, which is slow and flickers. The points and
    shapes of a `moving` one are sent apart from its frame, and moved in place.
    """
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": name},
    }
    with st.container(key=f"chart-{name}", gap=None):
        frame, points = _taken_apart(shown, name) if moving else (shown, None)
        st.plotly_chart(frame, key=name, height=height, config=config)
        if points:
            _points(key=f"points-{name}", data=points)
        if table is not None:
            csv_button(f"{name}.csv", lambda: table, key=f"csv-{name}")


def _taken_apart(shown: go.Figure, name: str) -> tuple[go.Figure, bytes]:
    traces, layout = [each.to_plotly_json() for each in shown.data], shown.layout.to_plotly_json()
    points = {axis: [np.asarray(each.pop(axis)).tolist() for each in traces] for axis in "xy"}
    shapes = layout.pop("shapes", [])
    digest = hashlib.sha256(to_json_plotly([traces, layout]).encode()).hexdigest()[:12]
    message = {"name": name, "frame": digest, "shapes": shapes, **points}
    return figure(traces, **layout, meta=digest), to_json_plotly(message).encode()
