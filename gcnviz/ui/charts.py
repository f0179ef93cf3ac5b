"""Plotly charts with one look, each of which can be saved as SVG or CSV."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from gcnviz.export.tables import csv_bytes

_LAYOUT = {
    "template": {},  # Streamlit's theme is applied in the browser.
    "margin": {"l": 0, "r": 4, "t": 24, "b": 0},
    "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 11}},
    "font": {"size": 12},
    "dragmode": False,
}


def figure(traces: Sequence[dict[str, Any]], **layout: Any) -> go.Figure:
    """A figure from Plotly's nested dictionaries. Checking them would cost more than the rerun."""
    return go.Figure({"data": list(traces), "layout": _LAYOUT | layout}, _validate=False)


def chart(
    shown: go.Figure, name: str, table: pd.DataFrame | None, height: int = 260, **options: Any
) -> Any:
    """Draw it, with downloads of the picture and of `table`. `name` is the key and file name."""
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"format": "svg", "filename": name},
    }
    with st.container(key=f"chart-{name}", gap=None):
        event = st.plotly_chart(shown, key=name, height=height, config=config, **options)
        if table is not None:
            st.download_button(
                "CSV",
                lambda: csv_bytes(table),
                f"{name}.csv",
                "text/csv",
                key=f"csv-{name}",
                on_click="ignore",
                type="tertiary",
                size="small",
            )
    return event
