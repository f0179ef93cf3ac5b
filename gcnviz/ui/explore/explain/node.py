"""The Node tab: what is known of the selected node, what was predicted, and why."""

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.analysis.edges.repair import doubted
from gcnviz.analysis.explain.paths import paths_to_labels
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.phrases import count_of
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.explain.bars import (
    Bar,
    bars,
    class_bar,
    class_colour,
    heading,
    link_bar,
    node_name,
)
from gcnviz.ui.explore.explain.identity import identity
from gcnviz.ui.explore.explain.reasons import reasons
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.graph_view import Overlay
from gcnviz.ui.widgets.charts import chart, curve, figure, rule, titled
from gcnviz.ui.widgets.choices import choice
from gcnviz.ui.widgets.escaping import escaped

_MOST_CLASSES, _NEAREST_LABELS, _MOST_LINKS = 4, 4, 4


def node_panel(project: Project) -> None:
    node, run = project.selected, project.run
    if node is None:
        st.caption("Click a node with **Inspect**, or search for one, to see why it has its class.")
        return
    identity(project, node)
    if run is None:
        return
    column = _explained_column(project, run, node)
    if column is None:
        heading("Undecided")
        st.caption("Nothing that reaches this node favours any class.")
    else:
        shown = _shown_columns(run, node, column)
        _probabilities(project, run, node, shown, column)
        _movement(project, run, node, shown)
    if run.theta is not None:
        _links(project, run, node)
    if column is not None:
        reasons(project, run, node, column)
    _nearest_labels(project, run, node)


def explain_class(project: Project, column: int) -> None:
    """Explain this class instead of the predicted one, until the node or the run changes."""
    state_of(project).explained = project.run, project.selected, column


def path_overlays(project: Project) -> list[Overlay]:
    """The paths that the panel lists, each in the colour of the label that it leads to."""
    node, run = project.selected, project.run
    if node is None or run is None:
        return []
    paths = paths_to_labels(run.task, node, _NEAREST_LABELS)
    return [
        Overlay("", path[:-1], path[1:], colour=_label_colour(project, run, path[-1]))
        for path in reversed(paths)
    ]


def _links(project: Project, run: Run, node: int) -> None:
    """The node's own proposed and doubted edges."""
    assert run.theta is not None
    groups = {
        "Proposed links": run.theta.at_node(node).strongest_new(_MOST_LINKS),
        "Doubted links": doubted(run.theta).at_node(node),
    }
    for title, pairs in groups.items():
        others = (pairs.sources + pairs.targets - node)[:_MOST_LINKS]
        rows = [
            link_bar(project.graph, run, other, value)
            for other, value in zip(others, pairs.values, strict=False)
        ]
        if len(pairs) > len(rows):
            rows.append(Bar(count_of(len(pairs) - len(rows), "other")))
        heading(title, "" if rows else "none")
        if rows:
            bars(rows, title.split()[0].lower())


def _explained_column(project: Project, run: Run, node: int) -> int | None:
    if run.predicted[node] == UNKNOWN:
        return None
    of_run, of_node, column = state_of(project).explained
    chosen = of_run is run and of_node == node and 0 <= column < run.task.class_count
    return column if chosen else int(run.probabilities[node].argmax())


def _shown_columns(run: Run, node: int, explained: int) -> list[int]:
    """The most probable classes, and the true one wherever it ranks."""
    ranked = np.argsort(-run.probabilities[node], kind="stable").tolist()
    return [
        column
        for rank, column in enumerate(ranked)
        if rank < _MOST_CLASSES
        or column == explained
        or run.task.classes[column] == run.graph.truth[node]
    ]


def _probabilities(project: Project, run: Run, node: int, shown: list[int], explained: int) -> None:
    names, shares = run.graph.class_names(run.task.classes), run.probabilities[node]
    rows = [
        class_bar(
            project.graph,
            names[column],
            shares[column],
            choice("class", column, pressed=column == explained),
        )
        for column in shown
    ]
    if others := len(shares) - len(shown):
        rest = np.delete(shares, shown).sum()
        rows.append(Bar(count_of(others, "other"), f"{rest:.1%}", rest))
    heading("Probabilities", "click one to explain it")
    bars(rows, "probabilities")


def _movement(project: Project, run: Run, node: int, shown: list[int]) -> None:
    names, step = run.graph.class_names(run.task.classes), run.settings.definition.step
    steps = np.array([frame.step for frame in run.frames])
    shares = np.array([frame.shares[node] for frame in run.frames]) / 255
    traces = [
        curve(
            steps,
            shares[:, column],
            escaped(names[column]),
            class_colour(project.graph, names[column]),
        )
        for column in shown
    ]
    lines = figure(
        traces,
        xaxis=titled(step, standoff=2),
        yaxis={"tickformat": ".0%", "rangemode": "tozero", "nticks": 4},
        shapes=[rule(run.kept_step)],
        margin={"l": 0, "r": 4, "t": 8, "b": 0},
        hovermode="x unified",
        showlegend=False,
    )
    table = pd.DataFrame(shares.round(3), columns=[f"p({name})" for name in names])
    table.insert(0, "step", steps)
    chart(lines, "probabilities", table, height=130)


def _nearest_labels(project: Project, run: Run, node: int) -> None:
    paths = paths_to_labels(run.task, node, _NEAREST_LABELS)
    heading("Nearest labels", "paths are on the graph" if paths else "")
    if not paths:
        st.caption("No path leads to another labelled node.")
        return
    rows = [
        Bar(
            f"{run.graph.classes[run.graph.truth[path[-1]]]}: {node_name(run.graph, path[-1])}",
            count_of(len(path) - 1, "hop"),
            colour=_label_colour(project, run, path[-1]),
            choice=choice("node", path[-1]),
            dot=True,
        )
        for path in paths
    ]
    bars(rows, "nearest")


def _label_colour(project: Project, run: Run, node: int) -> str:
    return class_colour(project.graph, run.graph.classes[run.graph.truth[node]])
