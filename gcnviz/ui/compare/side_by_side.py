"""Two runs on linked views of the graph, with their disagreements marked."""

from functools import partial
from operator import setitem

import numpy as np
import streamlit as st

from gcnviz.core.phrases import count_of
from gcnviz.experiments.disagreement import Disagreement, disagreement
from gcnviz.projects.project import Project
from gcnviz.ui.compare.runs import Listed
from gcnviz.ui.compare.state import state_of
from gcnviz.ui.graph_view import Colouring, Field, Paint, graph_view, paint
from gcnviz.ui.panels.edge_layers import starting_edges
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import bound

_MOST_RINGS = 150
"""Past this, rings would hide the colours; greying the nodes that agree is mark enough."""


def side_by_side(project: Project, listed: list[Listed]) -> None:
    by_name = {each.name: each for each in listed}
    pair = _pair(project, list(by_name))
    first, second = (by_name[name] for name in pair)
    found = disagreement(first.run, second.run)
    with st.container(key="disagreement"):
        notice(_in_words(found, first, second))
    for side, column in enumerate(st.columns(2, gap="small")):
        with column.container(gap="xxsmall"):
            bound(st.selectbox, f"side-{side}", pair[side], partial(setitem, pair, side))(
                ("First run", "Second run")[side], by_name, label_visibility="collapsed"
            )
            key = f"compare-{side}"
            graph_view(
                geometry_of(by_name[pair[side]].run.graph),
                key=key,
                height="max(380px, calc(100vh - 455px))",
                camera_group="compare",
                search=side == 0,
            )
            paint(key, _picture(by_name[pair[side]], (first, second), found))


def _pair(project: Project, names: list[str]) -> list[str]:
    """The visitor's choice, until a new run arrives; then the latest two."""
    state = state_of(project)
    if state.run_names != names:
        state.run_names, state.pair = names, names[-2:]
    return state.pair


def _picture(shown: Listed, pair: tuple[Listed, Listed], found: Disagreement) -> Paint:
    run, graph = shown.run, shown.run.graph
    kept, overlays = starting_edges(graph, run.task)
    return Paint(
        Colouring.by_class(run.predicted, graph),
        roles=run.labels.roles,
        emphasis=np.isin(np.arange(graph.node_count), found.nodes) if len(found.nodes) else None,
        ringed=found.nodes if len(found.nodes) <= _MOST_RINGS else (),
        fields=[
            *(Field(each.title, each.run.predicted, each.run.graph.classes) for each in pair),
            Field("True class", graph.truth, graph.classes),
        ],
        edge_strength=kept,
        overlays=overlays,
    )


def _in_words(found: Disagreement, first: Listed, second: Listed) -> str:
    if len(found.nodes) == 0:
        return "The two runs agree on every node."
    text = f"They disagree on {count_of(len(found.nodes), 'node')}, shown in colour."
    if found.tested:
        judgement = "within noise" if found.within_noise else "more than chance"
        text += (
            f" Of the {found.tested:,} that both hold out, “{first.title}” alone gets "
            f"{found.only_first_right:,} right and “{second.title}” alone "
            f"{found.only_second_right:,}: {judgement}, for these two runs."
        )
    if first.run.labels != second.run.labels:
        text += " They were given different labels."
    elif extra := first.run.labels_fitted - second.run.labels_fitted:
        text += f" “{(first if extra > 0 else second).title}” fits {abs(extra):,} more labels."
    return text
