"""The page's figures."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from gcnviz.core.phrases import shortened
from gcnviz.drawing import palette
from gcnviz.ui.widgets.charts import curve, figure, rule, titled
from gcnviz.ui.widgets.escaping import escaped

_AGREEMENT_COLOURS = {
    "same class": palette.RIGHT,
    "other class": palette.WRONG,
    "class unknown": palette.UNDECIDED,
}
_MOST_NUMBERED_CLASSES = 8
_LONGEST_COLUMN_NAME = 3


def histogram(counts: pd.DataFrame, axis_title: str) -> go.Figure:
    """Stacked bars on a logarithmic axis, from `movement_histogram`."""
    low, high = np.log10(counts["from"].to_numpy()), np.log10(counts["to"].to_numpy())
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": (low + high) / 2,
            "y": counts[name].to_numpy(),
            "customdata": counts[["from", "to"]].to_numpy().tolist(),
            "marker": {"color": colour},
            "hovertemplate": "%{y:,} from %{customdata[0]:.2g} to %{customdata[1]:.2g}",
        }
        for name, colour in _AGREEMENT_COLOURS.items()
        if counts[name].any()
    ]
    powers = list(range(round(low[0]), 1))
    ticks = [f"10<sup>−{-power}</sup>" if power < -2 else f"{10**power:g}" for power in powers]
    axis = {"tickvals": powers, "ticktext": [f"≤{ticks[0]}", *ticks[1:]], "range": [low[0], 0.1]}
    return figure(
        traces,
        xaxis=axis | titled(axis_title),
        barmode="stack",
        bargap=0.08,
        showlegend=True,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
    )


def over_rounds(
    names: Sequence[str], lines: Mapping[str, pd.Series], shown: int, number_format: str
) -> go.Figure:
    """One point a round, with a rule at the round `shown`."""
    traces = [
        curve(np.arange(len(names)), values, name, colour, mode="lines+markers", text=list(names))
        | {"hovertemplate": f"%{{text}}: %{{y:{number_format}}}"}
        for (name, values), colour in zip(
            lines.items(), (palette.RIGHT, palette.LEARNED), strict=False
        )
    ]
    return figure(
        traces,
        xaxis={"dtick": len(names) // 10 + 1, "zeroline": False} | titled("round"),
        yaxis={"tickformat": number_format},
        shapes=[rule(shown)],
        showlegend=len(lines) > 1,
    )


def class_heatmap(matrix: np.ndarray, classes: Sequence[str], highest: float) -> go.Figure:
    """Shaded by the square root, or the diagonal would be all that shows."""
    places = list(range(len(classes)))
    names = [escaped(each) for each in classes]
    numbers = [[_rounded(value) for value in row] for row in matrix]
    shade = np.sign(matrix) * np.sqrt(np.abs(matrix) / (highest or 1))
    trace = {
        "type": "heatmap",
        "z": shade.tolist(),
        "zmin": -1,
        "zmax": 1,
        "colorscale": [
            [0, f"{palette.WRONG}cc"],
            [0.5, f"{palette.RIGHT}10"],
            [1, f"{palette.RIGHT}dd"],
        ],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "text": numbers,
        "texttemplate": "%{text}" if len(classes) <= _MOST_NUMBERED_CLASSES else "",
        "textfont": {"size": 11},
        "hovertext": [[f"{one} and {other}" for other in names] for one in names],
        "hovertemplate": "%{hovertext}: %{text}<extra></extra>",
    }
    axis = {
        "tickvals": places,
        "showgrid": False,
        "zeroline": False,
        "ticks": "",
        "tickfont": {"size": 11},
    }
    across, down = names, names
    if max(map(len, classes), default=0) > _LONGEST_COLUMN_NAME:
        across = [str(at + 1) for at in places]
        down = [f"{escaped(shortened(name, 14))} ({at + 1})" for at, name in enumerate(classes)]
    return figure(
        [trace],
        xaxis=axis | {"ticktext": across},
        yaxis=axis | {"ticktext": down, "autorange": "reversed"},
    )


def share_bars(shares: Mapping[str, float], ours: int = 1) -> go.Figure:
    """Labelled bars from 0 to 100%. The first `ours` are the learner's; the rest, yardsticks."""
    trace = {
        "type": "bar",
        "orientation": "h",
        "y": list(shares),
        "x": list(shares.values()),
        "text": [percent(value) for value in shares.values()],
        "textposition": "outside",
        "cliponaxis": False,
        "marker": {"color": [palette.LEARNED] * ours + [palette.UNDECIDED] * (len(shares) - ours)},
        "hoverinfo": "skip",
    }
    return figure(
        [trace],
        xaxis={"range": [0, 1.18], "visible": False},
        yaxis={"autorange": "reversed", "type": "category"},
        bargap=0.3,
        margin={"l": 0, "r": 4, "t": 4, "b": 0},
    )


def percent(share: float) -> str:
    """Small shares keep two figures, so that chance is not shown as zero."""
    return f"{two_figures(100 * share)}%" if 0 < share < 0.01 else f"{share:.1%}"


def two_figures(value: float) -> str:
    return np.format_float_positional(value, 2, fractional=False, trim="-")


def _rounded(value: float) -> str:
    tenths = round(value, 1) + 0.0  # Adding zero turns -0.0 into 0.0.
    return f"{value:,.0f}" if abs(value) >= 10 else f"{tenths:g}"
