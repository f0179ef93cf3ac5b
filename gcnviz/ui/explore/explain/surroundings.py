"""A node's two-hop neighbourhood in the draggable view, sized by contribution."""

from collections.abc import Callable

import numpy as np
import streamlit as st

from gcnviz.analysis.explain.network import model_edges
from gcnviz.analysis.explain.paths import fitted_nodes, two_hop_tree
from gcnviz.core.graph import edge_list
from gcnviz.drawing import palette
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.explain.bars import class_colour, node_name
from gcnviz.ui.widgets.neighbourhood import Edge, Node, neighbourhood

_MOST_NODES, _MOST_WRITTEN = 24, 8


def surroundings(
    project: Project, run: Run, node: int, parts: np.ndarray, written: Callable[[float], str]
) -> None:
    """`parts` has each node's contribution, and `written` turns one into text."""
    sizes, edges = np.abs(parts), model_edges(run)
    tree = two_hop_tree(edges, node, sizes, _MOST_NODES)
    if not tree:
        return
    members = np.array([node, *tree])
    captioned = members[np.argsort(-sizes[members], kind="stable")[:_MOST_WRITTEN]]
    largest, fitted = sizes[members].max() or 1, fitted_nodes(run.task)

    def drawn(each: int) -> Node:
        labelled = each in fitted
        name = run.graph.class_name((run.graph.truth if labelled else run.predicted)[each])
        lines = [
            node_name(run.graph, each),
            f"{'Labelled' if labelled else 'Predicted'}: {name or 'undecided'}",
            f"Contribution: {written(parts[each])}" if parts[each] else "",
        ]
        return Node(
            each,
            label=written(parts[each]) if parts[each] and each in captioned else "",
            colour=class_colour(project.graph, name),
            size=5 + 13 * (sizes[each] / largest) ** 0.5,
            shape="diamond" if labelled else "dot",
            tooltip="\n".join(lines).strip(),
        )

    sources, targets, _ = edge_list(run.task.adjacency[members][:, members])
    given = [Edge(*pair) for pair in zip(members[sources], members[targets], strict=True)]
    learned = [
        Edge(*pair, colour=palette.LEARNED, dashes=True, tooltip=f"θ = {edges[pair]:.2g}")
        for pair in tree.items()
        if not run.task.adjacency[pair]
    ]
    with st.container(key="surroundings", gap=None):
        neighbourhood([drawn(each) for each in members.tolist()], given + learned, node, height=280)
        cut = "The largest contributors within" if len(tree) >= _MOST_NODES else "All within"
        st.caption(f"{cut} two hops, sized by contribution. Drag or hover over them.")
