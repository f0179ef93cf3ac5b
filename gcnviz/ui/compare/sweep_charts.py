"""A sweep as two charts: accuracy, and paired differences. Faint dots are single seeds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import plotly.graph_objects as go

from gcnviz.core.methods import METHODS
from gcnviz.core.settings import PROPAGATIONS
from gcnviz.drawing import palette
from gcnviz.experiments.results import Results, Row
from gcnviz.experiments.sweep import SUGGESTED, Condition, Contender, Sweep
from gcnviz.ui.widgets.charts import GUIDE_COLOUR, figure, titled


@dataclass(frozen=True)
class _Point:
    """In percent, or percentage points."""

    mean: float
    margin: float | None
    seeds: Sequence[float]


def colour_of(contender: Contender) -> str:
    """The same in every sweep."""
    variants = [*METHODS, "same labels", *list(PROPAGATIONS)[1:]]
    variant = contender.propagation if contender.propagation in variants else contender.method
    index = variants.index("same labels" if contender.same_labels else variant or "")
    return palette.class_colours(len(variants))[index]


def accuracy_chart(results: Results) -> go.Figure:
    rows = _rows(results)
    points = {
        row: _in_percent(row.mean, row.std, list(row.figures.values()))
        for row in rows
        if row.mean is not None
    }
    sweep = results.sweep
    traces = _traces(sweep, points)
    if published := [row for row in rows if row.most("published") and not sweep.is_skewed]:
        places = [_place(sweep, row) for row in published]
        marker = {"symbol": "star-open", "size": 11, "color": GUIDE_COLOUR, "line": {"width": 1.5}}
        values = [100 * row.most("published") for row in published]
        traces.append(_scatter(sweep, places, values, name="Published", marker=marker))
    return _figure(sweep, traces, {"ticksuffix": "%", "zeroline": False})


def difference_chart(results: Results, chosen: Contender | None) -> go.Figure:
    points = {
        row: _in_percent(difference.mean, difference.margin, difference.values)
        for row in _rows(results)
        if (difference := row.minus(results.baseline(row, chosen)))
    }
    zero = {"rangemode": "tozero", "zeroline": True, "zerolinecolor": GUIDE_COLOUR}
    return _figure(results.sweep, _traces(results.sweep, points), zero)


def _rows(results: Results) -> list[Row]:
    return [row for condition in results.sweep.conditions for row in results.rows(condition)]


def _in_percent(mean: float, margin: float | None, seeds: Sequence[float]) -> _Point:
    return _Point(100 * mean, margin and 100 * margin, [100 * each for each in seeds])


def _is_ranking(sweep: Sweep) -> bool:
    """With one condition, contenders are listed down the side; otherwise conditions run along."""
    return len(sweep.conditions) == 1


def _place(sweep: Sweep, row: Row) -> float:
    index, count = sweep.contenders.index(row.contender), len(sweep.contenders)
    if _is_ranking(sweep):
        return index
    sideways = (index - (count - 1) / 2) * min(0.07, 0.6 / count)
    return sweep.conditions.index(row.condition) + sideways


def _traces(sweep: Sweep, points: dict[Row, _Point]) -> list[dict[str, Any]]:
    # A line runs along the last of the axes that vary, with the others held still.
    lines: dict[tuple[Contender, tuple[str, ...]], list[Row]] = {}
    for row in points:
        held = tuple(_tick(sweep, row.condition).values())[:-1]
        lines.setdefault((row.contender, held), []).append(row)
    traces, named = [], set()
    for (contender, _), rows in lines.items():
        colour, suggested = colour_of(contender), contender.select == SUGGESTED
        method, name = METHODS[contender.method], contender.name
        name = name.replace(method.title, method.short_title) if contender.select else name
        shared = {"name": name, "legendgroup": name}
        dots = [(_place(sweep, row), value) for row in rows for value in points[row].seeds]
        seeds = _scatter(
            sweep,
            [place for place, _ in dots],
            [value for _, value in dots],
            marker={"color": colour, "size": 5, "opacity": 0.3},
            hoverinfo="skip",
            showlegend=False,
            **shared,
        )
        means = _scatter(
            sweep,
            [_place(sweep, row) for row in rows],
            [points[row].mean for row in rows],
            mode="lines+markers",
            marker={"color": colour, "size": 9, "symbol": "diamond" if suggested else "circle"},
            line={"color": colour, "width": 1.6, "dash": "dash" if suggested else "solid"},
            showlegend=contender not in named and not _is_ranking(sweep),
            **shared,
        )
        bars = {"array": [points[row].margin for row in rows], "color": colour, "thickness": 1.4}
        traces += [seeds, means | {"error_x" if _is_ranking(sweep) else "error_y": bars}]
        named.add(contender)
    return traces


def _scatter(
    sweep: Sweep, places: Sequence[float], values: Sequence[float], **more: Any
) -> dict[str, Any]:
    along, across = "yx" if _is_ranking(sweep) else "xy"
    trace = {along: list(places), across: list(values), "hovertemplate": f"%{{{across}:.1f}}"}
    if "hoverinfo" in more:
        del trace["hovertemplate"]
    return {"type": "scatter", "mode": "markers", **trace, **more}


def _figure(sweep: Sweep, traces: list[dict[str, Any]], values: dict[str, Any]) -> go.Figure:
    if _is_ranking(sweep):
        names, title = [each.name for each in sweep.contenders], ""
    else:
        ticks = [_tick(sweep, each) for each in sweep.conditions]
        names, title = ["<br>".join(tick.values()) for tick in ticks], " and ".join(ticks[0])
    ends = [-0.5, len(names) - 0.5]
    places = {
        "tickvals": list(range(len(names))),
        "ticktext": names,
        **titled(title.capitalize()),
        "range": ends[::-1] if _is_ranking(sweep) else ends,
        "zeroline": False,
        "showgrid": False,
    }
    values = values | {"showgrid": True}
    x, y = (values, places) if _is_ranking(sweep) else (places, values)
    return figure(traces, xaxis=x, yaxis=y, showlegend=True)


def _tick(sweep: Sweep, condition: Condition) -> dict[str, str]:
    tick = {}
    if len(set(sweep.labels_per_class)) > 1:
        tick["labels per class"] = str(condition.labels_per_class)
    if len(set(sweep.edges_kept)) > 1:
        tick["edges kept"] = f"{condition.edges_kept:.0%}"
    if len(set(sweep.edges_added)) > 1:
        tick["random edges added"] = f"{condition.edges_added:.0%}"
    return tick
