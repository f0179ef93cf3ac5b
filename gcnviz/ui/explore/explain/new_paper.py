"""The New paper tab: where a pasted title and abstract would stand, with nothing trained."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import streamlit as st

from gcnviz.analysis.new_nodes import Placed, place_text
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.explain.bars import bars, class_bar, heading, link_bar
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.widgets.inputs import remembered, row
from gcnviz.ui.widgets.watching import outcome

_JOB = "new paper"
_MOST_CLASSES, _MOST_CITED, _LONGEST_TEXT = 4, 8, 20_000


def takes_text(project: Project) -> bool:
    featuriser = project.graph.featuriser
    return bool(featuriser and featuriser.words)


def placed(project: Project) -> Placed | None:
    """For the canvas, which is drawn before the panel."""
    run, text = project.run, state_of(project).pasted.strip()
    if run is None or not text:
        return None
    return project.jobs.request(_JOB, partial(_placing, run, text), run, text).result


def new_paper_panel(project: Project) -> None:
    state, run = state_of(project), project.run
    remembered(st.text_area, state, "pasted")(
        "Title and abstract",
        placeholder="Paste a title and an abstract",
        max_chars=_LONGEST_TEXT,
        label_visibility="collapsed",
    )
    with row(wrap=False):
        st.button("Place it", key="place")  # The text is sent when the box loses the focus.
        st.caption("The paper is not added to the graph.")
    if not (text := state.pasted.strip()):
        return
    if run is None:
        st.caption("Label some papers first, so that there is a model to class it.")
    elif paper := outcome(
        project.jobs, _JOB, partial(_placing, run, text), "Placing the paper", run, text
    ):
        _classes(project, run, paper)
        _cited(project, run, paper)


def _placing(run: Run, text: str) -> Iterator[Placed]:
    yield place_text(run, text, count=_MOST_CITED)


def _classes(project: Project, run: Run, paper: Placed) -> None:
    names, shares = run.graph.class_names(run.task.classes), paper.probabilities
    rows = [
        class_bar(project.graph, names[at], shares[at])
        for at in np.argsort(-shares, kind="stable")[:_MOST_CLASSES]
    ]
    if shares.any():
        heading("Its class", f"by {run.settings.definition.title}")
        bars(rows, "probabilities")
    else:
        heading("Its class", "undecided")


def _cited(project: Project, run: Run, paper: Placed) -> None:
    rows = [
        link_bar(project.graph, run, node, theta)
        for node, theta in zip(paper.cited.tolist(), paper.theta, strict=True)
    ]
    heading("It would probably cite", "ringed on the graph" if rows else "nothing here")
    bars(rows, "cited")
