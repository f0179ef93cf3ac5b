"""Loss and accuracy against the steps of training."""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from gcnviz.core.methods import method_named
from gcnviz.drawing.palette import class_colours
from gcnviz.ui.widgets.charts import curve, figure, rule, titled

_BLUE, _AMBER, _GREEN, *_, _PURPLE = class_colours(7)
_LABEL_SETS = {
    "train": ("train", _BLUE),
    "outer": ("fits θ", _PURPLE),
    "stopping": ("stopping", _AMBER),
    "test": ("test", _GREEN),
}


def training_curves(history: pd.DataFrame, method: str, marked_step: int | None) -> go.Figure:
    """Accuracy above loss, on one axis of steps. Label propagation has a residual for a loss."""

    def line(column: str, name: str, colour: str, **more: Any) -> dict[str, Any]:
        more |= {"legendgroup": name, "mode": "lines"}
        return curve(history["step"], history[column], name, colour, **more)

    traces = []
    for prefix, (name, colour) in _LABEL_SETS.items():
        accuracy, loss = f"{prefix}_accuracy", f"{prefix}_loss"
        if accuracy in history:
            traces.append(line(accuracy, name, colour))
        if loss in history:
            traces.append(line(loss, name, colour, yaxis="y2", showlegend=accuracy not in history))
    lower: dict[str, Any] = {**titled("Loss"), "rangemode": "tozero", "hoverformat": ".3f"}
    if "residual" in history:
        traces.append(line("residual", "residual", _BLUE, yaxis="y2", showlegend=False))
        lower = {**titled("Residual"), "type": "log", "exponentformat": "power"}
    return figure(
        traces,
        xaxis={**titled(method_named(method).step), "anchor": "y2"},
        yaxis={
            **titled("Accuracy"),
            "domain": [0.5, 1],
            "range": [0, 1.03],
            "tickformat": ".0%",
            "hoverformat": ".1%",
        },
        yaxis2={"domain": [0, 0.43], **lower},
        shapes=[] if marked_step is None else [rule(marked_step)],
        hovermode="x unified",
        showlegend=True,
    )
