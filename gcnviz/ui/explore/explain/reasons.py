"""What a node's score for one class is made of: features, labels and neighbours."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.analysis.explain import network
from gcnviz.analysis.explain.smoothing import label_shares, neighbour_shares
from gcnviz.core.phrases import count_of
from gcnviz.drawing import palette
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.explain.bars import Bar, bars, class_colour, heading, node_name
from gcnviz.ui.explore.explain.surroundings import surroundings
from gcnviz.ui.widgets.choices import choice
from gcnviz.ui.widgets.escaping import notice

_MOST_ROWS = 6


def reasons(project: Project, run: Run, node: int, column: int) -> None:
    name = run.graph.classes[run.task.classes[column]]
    if kind := run.settings.definition.explained_as:
        {"smoothing": _smoothing, "network": _network}[kind](project, run, node, column, name)


def _network(project: Project, run: Run, node: int, column: int, name: str) -> None:
    graph, colour = run.graph, class_colour(project.graph, name)
    parts = network.contributions(run, node, column)

    def feature(index: int) -> Bar:
        return Bar(graph.feature_names[index] if graph.feature_names else f"Feature {index}")

    heading(f"Why {name}?", f"logit {_signed(parts.logit)}")
    if run.theta is not None:
        _expected_graph_note(run, node)
    if graph.features.nnz:
        heading("By feature")
        constant = [Bar("Constant", _signed(parts.constant))] if parts.constant else []
        bars([*_largest(parts.by_feature, feature, _signed, colour), *constant], "features")
    else:
        st.caption("This graph has no features of its own, so the logit is divided by node only.")
    if not run.settings.definition.reads_edges:
        st.caption("It reads this node's own features, and nothing from its neighbours.")
        return
    heading("By node", "what each one's features add")
    bars(_largest(parts.by_node, _node_bar(run, node), _signed, colour), "neighbours")
    surroundings(project, run, node, parts.by_node, _signed)


def _smoothing(project: Project, run: Run, node: int, column: int, name: str) -> None:
    train, node_bar = run.task.train, _node_bar(run, node)
    colour = class_colour(project.graph, name)
    heading(f"Why {name}?", _percent(run.probabilities[node, column]))
    if run.stopped:
        notice("This run was stopped early; the shares are those of the finished solution.")
    heading("By label", "each one's exact share")
    shares = label_shares(run, node) * (train.classes == column)
    bars(_largest(shares, lambda index: node_bar(train.nodes[index]), _percent, colour), "labels")
    heading("By neighbour", "what arrives through each")
    through = neighbour_shares(run, node, column)
    bars(_largest(through, node_bar, _percent, colour), "neighbours")
    surroundings(project, run, node, through, _percent)


def _expected_graph_note(run: Run, node: int) -> None:
    note = "On the expected graph, with θ as edge weights."
    if "samples" in run.settings.in_use():
        note += " The probabilities average over samples."
    if network.logits(run)[node].argmax() != run.probabilities[node].argmax():
        note += " The two favour different classes here."
    st.caption(note)


def _node_bar(run: Run, centre: int) -> Callable[[int], Bar]:
    def bar(node: int) -> Bar:
        if node == centre:
            return Bar("This node")
        return Bar(node_name(run.graph, node), choice=choice("node", node))

    return bar


def _largest(
    parts: np.ndarray, named: Callable[[int], Bar], written: Callable[[float], str], colour: str
) -> list[Bar]:
    """The largest parts of either sign, then all the others as one, so that the rows add up."""
    present = np.flatnonzero(parts)
    by_size = present[np.argsort(-np.abs(parts[present]), kind="stable")]
    top, others = by_size[:_MOST_ROWS], by_size[_MOST_ROWS:]
    rows = [
        replace(
            named(index),
            value=written(parts[index]),
            length=abs(parts[index] / parts[top[0]]),
            colour=colour if parts[index] > 0 else palette.UNDECIDED,
        )
        for index in top[np.argsort(-parts[top], kind="stable")].tolist()
    ]
    if len(others):
        rows.append(Bar(count_of(len(others), "other"), written(parts[others].sum())))
    return rows or [Bar("None", written(0))]


def _signed(value: float) -> str:
    return f"{value:+z.2f}".replace("-", "−")


def _percent(share: float) -> str:
    return f"{share:.1%}"
