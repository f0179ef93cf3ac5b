"""Loss and accuracy against the steps of training."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from gcnviz.core.methods import METHODS
from gcnviz.drawing.palette import LEARNED, class_colours
from gcnviz.ui.widgets.charts import figure

_BLUE, _AMBER, _GREEN = class_colours(3)
_LABEL_SETS = {
    "train": ("train", _BLUE),
    "outer": ("fits θ", LEARNED),
    "stopping": ("stopping", _AMBER),
    "test": ("test", _GREEN),
}


def training_curves(history: pd.DataFrame, method: str, marked_step: int | None) -> go.Figure:
    """Accuracy above loss, on one axis of steps. Label propagation has a residual for a loss."""

    def line(column: str, name: str, colour: str, **more: Any) -> dict[str, Any]:
        return {
            "x": history["step"].to_numpy(),
            "y": history[column].to_numpy("float32"),
            "name": name,
            "legendgroup": name,
            "mode": "lines",
            "line": {"color": colour, "width": 1.6},
            "type": "scatter",
            **more,
        }

    traces = []
    for prefix, (name, colour) in _LABEL_SETS.items():
        accuracy, loss = f"{prefix}_accuracy", f"{prefix}_loss"
        if accuracy in history:
            traces.append(line(accuracy, name, colour))
        if loss in history:
            traces.append(line(loss, name, colour, yaxis="y2", showlegend=accuracy not in history))
    lower: dict[str, Any] = {"title": _title("Loss"), "rangemode": "tozero", "hoverformat": ".3f"}
    if "residual" in history:
        traces.append(line("residual", "residual", _BLUE, yaxis="y2", showlegend=False))
        lower = {"title": _title("Residual"), "type": "log", "exponentformat": "power"}
    marker = {
        "type": "line",
        "x0": marked_step,
        "x1": marked_step,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": "#8a93a6", "width": 1, "dash": "dot"},
    }
    return figure(
        traces,
        xaxis={"title": _title(METHODS[method].step), "anchor": "y2"},
        yaxis={
            "title": _title("Accuracy"),
            "domain": [0.5, 1],
            "range": [0, 1.03],
            "tickformat": ".0%",
            "hoverformat": ".1%",
        },
        yaxis2={"domain": [0, 0.43], **lower},
        shapes=[] if marked_step is None else [marker],
        hovermode="x unified",
        showlegend=True,
    )


def _title(text: str) -> dict[str, Any]:
    return {"text": text, "font": {"size": 12}, "standoff": 6}
