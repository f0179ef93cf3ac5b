"""The Learned edges page: its views, and the round that they show."""

from dataclasses import replace

import streamlit as st

from gcnviz.ui.edges import pictures
from gcnviz.ui.edges.checks import checks
from gcnviz.ui.edges.controls import learner_settings, sidebar
from gcnviz.ui.edges.sampling import sample_view
from gcnviz.ui.edges.starting import invitation, is_learning, learning
from gcnviz.ui.edges.statistics import statistics
from gcnviz.ui.edges.study import Study, current_study
from gcnviz.ui.project import Project
from gcnviz.ui.text import count_of, notice
from gcnviz.ui.widgets import remembered

_BY_ROUND = {
    "Side by side": pictures.side_by_side,
    "Difference": pictures.difference,
    "Statistics": statistics,
}
# A run keeps the weights of its result alone, and the checks are too slow to repeat for each round.
_OF_THE_RESULT = {"Sample": sample_view, "Check": checks}


def edges_page(project: Project) -> None:
    busy = is_learning(project)
    study = None if busy else current_study(project)
    sidebar(project, study)
    with st.container(gap="xsmall"):
        with st.container(key="standing", gap="xsmall"):
            _standing(project, study)
        # Each state has a container of its own, so that none inherits another's elements.
        with st.container(key="learning" if busy else "result", gap="xsmall"):
            if busy:
                learning(project)
            elif study is None:
                invitation(project)
            else:
                _views(project, study)


def _standing(project: Project, study: Study | None) -> None:
    if project.failure:
        notice(project.failure, "error")
    if study is None:
        return
    wanted = replace(project.request, settings=learner_settings(project))
    if changed := " and ".join(wanted.differences(study.run)):
        notice(
            f"This run used other {changed} than those now chosen. Press Learn edges.", "warning"
        )
    elif study.run.stopped:
        notice(f"Stopped early, after {count_of(study.run.steps, 'update')} of θ.", "warning")


def _views(project: Project, study: Study) -> None:
    views = _BY_ROUND | _OF_THE_RESULT
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        view = st.segmented_control(
            "View",
            list(views),
            required=True,
            label_visibility="collapsed",
            **remembered(project, "edges-view", "Side by side"),
        )
        if view in _BY_ROUND:
            st.select_slider(
                "Round",
                list(study.thetas),
                format_func=study.step_names.__getitem__,
                label_visibility="collapsed",
                **study.bound("step"),
            )
        else:
            st.container(height=52, border=False)
    with st.container(key=f"view-{views[view].__name__}", gap="xsmall"):
        views[view](project, study)
