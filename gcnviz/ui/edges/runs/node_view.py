"""The selected node among its given and learned neighbours."""

import numpy as np
import streamlit as st

from gcnviz.core.edges import Theta
from gcnviz.core.phrases import count_of, shortened
from gcnviz.drawing import palette
from gcnviz.drawing.figures.drawing import theta_opacity
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import heading
from gcnviz.ui.edges.runs.state import RunView
from gcnviz.ui.widgets.escaping import plain
from gcnviz.ui.widgets.neighbourhood import Edge, Node, neighbourhood

_LONGEST_NAME = 60
_MOST_GIVEN, MOST_LEARNED = 12, 8


def node_view(project: Project, view: RunView, height: int) -> None:
    node = project.selected
    if node is None:
        return
    theta = view.theta
    own = theta.at_node(node)
    given, new = own[own.given], own.strongest_new()
    shown_given = given[np.argsort(np.argsort(given.values, kind="stable")) < _MOST_GIVEN]
    shown_new = own.strongest_new(MOST_LEARNED)
    weakened = shown_given.among(theta.weakest_given(view.weakened_count))
    edges = [
        *_edges(shown_given, np.where(weakened, palette.WRONG, palette.UNDECIDED), "Given"),
        *_edges(shown_new, np.full(len(shown_new), palette.LEARNED), "Learned"),
    ]
    members = np.unique([node, *(end for edge in edges for end in (edge.source, edge.target))])
    (name,) = view.name_of(np.array([node]))
    with st.container(key="node-view", gap="xxsmall"):
        heading(
            plain(shortened(name, _LONGEST_NAME)),
            f"{len(given):,} given",
            count_of(len(new), "new pair"),
            f"expected degree {own.values.sum():.2f}",
            help=f"Up to {_MOST_GIVEN} given edges of lowest θ are drawn, and the {MOST_LEARNED} "
            "strongest new pairs, dashed. Diamonds are fitted labels. The table lists every pair. "
            "Drag nodes to untangle them.",
        )
        neighbourhood(_nodes(view, members), edges, node, height, "Given and learned neighbours")


def _edges(pairs: Theta, colours: np.ndarray, kind: str) -> list[Edge]:
    widths = 0.5 + 2 * theta_opacity(pairs.values)
    return [
        Edge(
            source,
            target,
            width,
            str(colour),
            kind == "Learned",
            f"{value:.2g}" if value < 0.9 else f"{value:.3f}",
            f"{kind}: θ = {value:.5g}",
        )
        for source, target, value, width, colour in zip(
            pairs.sources, pairs.targets, pairs.values, widths, colours, strict=True
        )
    ]


def _nodes(view: RunView, members: np.ndarray) -> list[Node]:
    run = view.run
    colours = [*palette.colours_of(run.graph), palette.UNDECIDED]
    fitted = (run.task.train + run.task.outer).nodes
    truth, predicted = (
        run.graph.class_names(each[members]) for each in (run.graph.truth, run.predicted)
    )
    return [
        Node(
            node,
            name,
            colours[view.node_classes[node]],
            shape="diamond" if node in fitted else "dot",
            tooltip=f"{name}\nTrue class: {true or 'unknown'}\nPredicted: {guess or 'undecided'}"
            + ("\nIts label was fitted" if node in fitted else ""),
        )
        for node, name, true, guess in zip(
            members, view.name_of(members), truth, predicted, strict=True
        )
    ]
