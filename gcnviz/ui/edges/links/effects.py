"""The sidebar: a person's edits to the edges, and what they did to the predictions."""

import numpy as np
import streamlit as st

from gcnviz.analysis.edges.reasons import node_names
from gcnviz.core.edges import Edges
from gcnviz.core.origins import Origins
from gcnviz.core.phrases import count_of
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.edges.panes import edges_download
from gcnviz.ui.panels.edge_layers import by_hand
from gcnviz.ui.panels.flips import flipped_nodes
from gcnviz.ui.panels.history import undo_buttons
from gcnviz.ui.panels.run_names import run_name
from gcnviz.ui.panels.training_progress import training_progress
from gcnviz.ui.widgets.escaping import escaped, notice, plain
from gcnviz.ui.widgets.inputs import button, row

_MOST_FLIPS = 5
_FLIPS_HELP = (
    "The model is trained afresh from the same seed. Its weights change a little too, so an "
    "uncertain node can flip far from the edit."
)


def edits(project: Project) -> None:
    drawn, cut = by_hand(project.graph)
    with row(wrap=False):
        st.markdown("**Your edits**", width="stretch")
        undo_buttons(project)
    with st.container(key="edge-edits"):
        if len(drawn) + len(cut):
            st.markdown(f"{count_of(len(drawn), 'edge')} drawn, {len(cut):,} cut.")
        else:
            st.caption("Accept or reject a link, or draw or cut one, and see what it changes.")


def download(project: Project) -> None:
    graph = project.graph
    edges = Edges.of(graph.adjacency)
    edges_download(graph, edges, lambda: Origins.of(graph, graph.adjacency).kinds(edges))


def effects(project: Project) -> None:
    run, method = project.run, project.settings.definition
    if project.training:
        training_progress(project)
    elif len(project.labels.train) == 0:
        st.caption("Once some nodes are labelled on Explore, each edit retrains the model.")
    elif project.failure:
        notice(project.failure, "error")
    elif method.is_imported:
        st.caption("This run was trained elsewhere. Choose a method on Explore to retrain here.")
    elif not method.reads_edges:
        st.caption("The chosen method reads no edges. Choose another on Explore.")
    elif run is None or project.request.differences(run):
        button(f"Train {method.title}", key="train", width="stretch", on_click=project.train)
    else:
        _result(project, run)


def _result(project: Project, run: Run) -> None:
    flips, before = flipped_nodes(project), project.run_before_edit
    if run.test_accuracy is not None:
        st.metric(
            plain(f"{run.settings.definition.title}: test accuracy"), f"{run.test_accuracy:.1%}"
        )
    was = before.test_accuracy if before and flips is not None else None
    change = "" if was is None else f"It was {was:.1%} before the last edit. "
    fitted = count_of(run.labels_fitted, "label")
    st.caption(plain(f"{change}Run {run_name(project, run)}, with {fitted} fitted."))
    if flips is None or before is None:
        return
    rings = ", and ringed" if len(flips) else ""
    st.markdown(f"**{count_of(len(flips), 'prediction')} flipped**{rings}.", help=_FLIPS_HELP)
    st.html(f'<ul class="gcnviz-flips">{"".join(_flips(before, run, flips[:_MOST_FLIPS]))}</ul>')


def _flips(before: Run, after: Run, nodes: np.ndarray) -> list[str]:
    old, new = (run.graph.class_names(run.predicted[nodes]) for run in (before, after))
    return [
        f"<li>{escaped(name)}<small>{escaped(was or 'undecided')} → "
        f"{escaped(now or 'undecided')}</small></li>"
        for name, was, now in zip(node_names(after.graph, nodes), old, new, strict=True)
    ]
