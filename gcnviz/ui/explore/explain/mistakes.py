"""The Errors tab: which classes a run confuses, and where in the graph it goes wrong."""

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.analysis import errors
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.phrases import count_of
from gcnviz.drawing import palette
from gcnviz.projects.project import Highlight, Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.explain.bars import Bar, bars, class_colour, heading
from gcnviz.ui.panels.scores import class_table
from gcnviz.ui.widgets.charts import chart, figure
from gcnviz.ui.widgets.choices import choice
from gcnviz.ui.widgets.escaping import escaped
from gcnviz.ui.widgets.inputs import csv_button

_MOST_WITH_FIGURES, _MOST_IN_A_MATRIX, _MOST_MISTAKES = 10, 40, 6


def errors_panel(project: Project) -> None:
    run = project.run
    if run is None or run.scores is None:
        st.caption("Errors are counted once a model is trained and some known classes held out.")
        return
    counts = run.scores.confusion
    if len(counts) <= _MOST_IN_A_MATRIX:
        heading("Confusion", "rows are true, columns predicted")
        st.html(_matrix(project, run, counts))
    if len(counts) > _MOST_WITH_FIGURES:
        heading("Commonest mistakes")
        bars(_commonest(project, run, counts), "mistakes")
    _below_the_matrix(run, counts)
    heading("By class", "(test nodes)")
    class_table(run.scores)
    heading("Accuracy by hops to a label", "(test nodes)")
    _accuracy_chart(errors.accuracy_by_hops(run))
    heading("Accuracy by degree", "(test nodes)")
    _accuracy_chart(errors.accuracy_by_degree(run))


def select_cell(project: Project, true: int, predicted: int) -> None:
    """Highlight a cell's nodes, or stop if they are highlighted already."""
    if (run := project.run) is None or max(true, predicted) >= len(run.graph.classes):
        return
    if _is_highlighted(project, true, predicted):
        project.highlight = None
    else:
        nodes = errors.confused_nodes(run, true, predicted)
        project.highlight = Highlight(_cell_name(run, true, predicted), nodes, run)


def _is_highlighted(project: Project, true: int, predicted: int) -> bool:
    lit, run = project.highlight, project.run
    return bool(lit and run and lit.description == _cell_name(run, true, predicted))


def _cell_name(run: Run, true: int, predicted: int) -> str:
    name = run.graph.classes[true]
    if predicted == UNKNOWN:
        return f"{name}, undecided"
    return f"{name}, predicted {'rightly' if predicted == true else run.graph.classes[predicted]}"


def _cell_choice(project: Project, true: int, predicted: int) -> str:
    return choice("cell", true, predicted, pressed=_is_highlighted(project, true, predicted))


def _matrix(project: Project, run: Run, counts: np.ndarray) -> str:
    classes = range(len(counts))
    columns = [*classes, UNKNOWN] if counts[:, UNKNOWN].any() else classes
    shares = counts / counts.sum(axis=1, keepdims=True).clip(min=1)
    roomy = len(counts) <= _MOST_WITH_FIGURES

    def header(index: int, scope: str) -> str:
        name = run.graph.class_name(index)
        text = escaped(name or "Undecided")
        dot = f'<i class="gcnviz-swatch" style="--tint:{class_colour(project.graph, name)}"></i>'
        shown = text if scope == "row" and roomy else ""
        return f'<th scope="{scope}" title="{text}" aria-label="{text}">{dot}{shown}</th>'

    def cell(true: int, predicted: int) -> str:
        if not (count := counts[true, predicted]):
            return "<td></td>"
        words = escaped(f"{_cell_name(run, true, predicted)}: {count_of(count, 'node')}")
        tint = palette.RIGHT if true == predicted else palette.WRONG
        figures = f"{count / 1000:.0f}k" if count >= 10_000 else str(count)
        figures = figures if roomy else ""
        style = f"--tint:{tint};--depth:{shares[true, predicted] ** 0.5:.2f}"
        return (
            f'<td><button {_cell_choice(project, true, predicted)} title="{words}" '
            f'aria-label="{words}" style="{style}">{figures}</button></td>'
        )

    top = "".join(header(index, "col") for index in columns)
    rows = "".join(
        f"<tr>{header(true, 'row')}{''.join(cell(true, each) for each in columns)}</tr>"
        for true in classes
    )
    kind = "gcnviz-confusion roomy" if roomy else "gcnviz-confusion"
    return f'<table class="{kind}"><tr><td></td>{top}</tr>{rows}</table>'


def _commonest(project: Project, run: Run, counts: np.ndarray) -> list[Bar]:
    wrong = counts - np.triu(np.tril(counts))
    worst = np.argsort(-wrong, axis=None, kind="stable")[: min(_MOST_MISTAKES, (wrong > 0).sum())]
    rows = []
    for true, column in zip(*np.unravel_index(worst, wrong.shape), strict=True):
        cell = int(true), UNKNOWN if column == len(counts) else int(column)
        name, count = _cell_name(run, *cell), wrong[cell]
        chosen = _cell_choice(project, *cell)
        rows.append(Bar(name, f"{count:,}", count / wrong.max(), palette.WRONG, chosen))
    return rows or [Bar("None")]


def _below_the_matrix(run: Run, counts: np.ndarray) -> None:
    def table() -> pd.DataFrame:
        names = [f"predicted {name}" for name in run.graph.classes]
        cells = pd.DataFrame(counts, list(run.graph.classes), [*names, "undecided"])
        return cells.reset_index(names="true class")

    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption("Test nodes only. Click to see them on the graph.", width="stretch")
        csv_button("confusion.csv", table)


def _accuracy_chart(table: pd.DataFrame) -> None:
    name = table.columns[0]
    trace = {
        "type": "bar",
        "x": [f"{group}<br>({nodes:,})" for group, nodes, _ in table.to_numpy()],
        "y": table["accuracy"].to_numpy(),
        "customdata": table["nodes"].to_numpy(),
        "marker": {"color": palette.RIGHT},
        "texttemplate": "%{y:.0%}",
        "textposition": "outside",
        "cliponaxis": False,
        "hovertemplate": "%{y:.1%} of %{customdata:,} test nodes<extra></extra>",
    }
    columns = figure(
        [trace],
        xaxis={"type": "category", "tickangle": 0, "tickfont": {"size": 11}},
        yaxis={"range": [0, 1.05], "visible": False},
        margin={"l": 0, "r": 0, "t": 14, "b": 0},
    )
    chart(columns, f"accuracy-by-{name}", table, height=130)
