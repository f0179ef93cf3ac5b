"""Suggested nodes to label: accepted in one click, or stepped through where no class is known."""

from collections.abc import Generator
from functools import partial

import numpy as np
import streamlit as st

from gcnviz.analysis.suggest import more_like, suggest
from gcnviz.core.graph import UNKNOWN, Role
from gcnviz.core.phrases import count_of, shortened
from gcnviz.projects import labelling
from gcnviz.projects.jobs import LONG, QUICK, Job
from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain.bars import Bar, bars, node_name
from gcnviz.ui.explore.state import Suggestions, state_of
from gcnviz.ui.widgets.choices import choice
from gcnviz.ui.widgets.escaping import escaped, notice, plain
from gcnviz.ui.widgets.inputs import bound, button, row

JOB = "suggestions"
_COUNTS = (5, 10, 20)
_MOST_BUTTONS, _LONGEST_TITLE = 9, 240


def waiting_nodes(project: Project) -> np.ndarray:
    """The suggestions not yet accepted or skipped."""
    state = state_of(project).suggestions
    if state is None or state.batch is None:
        return np.array([], np.int64)
    return state.batch[~_labelled(project)[state.batch] & ~np.isin(state.batch, state.skipped)]


def choose_if_due(project: Project) -> None:
    if (state := state_of(project).suggestions) is None:
        return
    if state.like is not None and state.like not in _labelled_classes(project):
        state.like = state.labelled = state.batch = None
    if _is_spent(project, state):
        state.labelled = state.batch = None
    # The next batch waits for the model that the last one trained.
    if state.labelled is None and not (project.training and project.trains_itself):
        state.labelled = _labelled(project)
        project.jobs.drop(JOB)
    if state.labelled is not None and state.batch is None:
        state.batch = _choose(project, state, state.labelled).result
    waiting = waiting_nodes(project)
    blank = waiting[project.graph.truth[waiting] == UNKNOWN]
    asked, state.asking = state.asking, int(blank[0]) if len(blank) else None
    if state.asking not in (None, asked):
        project.selected = state.asking


def suggestions_card(project: Project) -> None:
    if (state := state_of(project).suggestions) is None:
        button(
            "Suggest labels",
            key="suggest",
            icon=":material/lightbulb:",
            width="stretch",
            help="Find the nodes that would tell the model most, or more nodes like a class.",
            on_click=partial(setattr, state_of(project), "suggestions", Suggestions()),
        )
        return
    with st.container(key="suggestions", border=True, gap="xsmall"):
        _header(project, state)
        job, waiting = project.jobs.find(JOB), waiting_nodes(project)
        known = waiting[project.graph.truth[waiting] != UNKNOWN]
        if state.batch is None and job and job.error:
            notice(job.error, "error")
            button("Try again", key="suggest-again", on_click=project.jobs.drop, args=(JOB,))
        elif state.batch is None:
            st.caption("Choosing the next ones…")
        elif len(waiting) == 0:
            st.caption("No node is left to suggest.")
        if state.asking is not None:
            _ask(project, state, len(waiting) - len(known))
        if len(known):
            _offer(project, state, known)


def _header(project: Project, state: Suggestions) -> None:
    def resize(count: int) -> None:
        state.count, state.labelled, state.batch = count, None, None

    def aim(place: int) -> None:
        state.like, state.labelled, state.batch = kinds[place], None, None

    with row(wrap=False):
        st.markdown("Suggest", width="stretch")
        bound(st.segmented_control, "suggest-count", state.count, resize)(
            "How many to suggest at a time", _COUNTS, required=True, label_visibility="collapsed"
        )
        button(
            "Close",
            key="suggest-close",
            type="tertiary",
            on_click=partial(setattr, state_of(project), "suggestions", None),
        )
    kinds = [None, *_labelled_classes(project)]
    titles = ["Most informative", *(f"More like {name}" for name in kinds[1:])]
    if len(kinds) > 1:
        shown = titles[kinds.index(state.like) if state.like in kinds else 0]
        bound(st.selectbox, "suggest-kind", shown, lambda title: aim(titles.index(title)))(
            "What to suggest", titles, label_visibility="collapsed"
        )


def _offer(project: Project, state: Suggestions, nodes: np.ndarray) -> None:
    graph = project.graph
    rows = [
        Bar(node_name(graph, node), choice=choice("node", node, pressed=node == project.selected))
        for node in nodes.tolist()
    ]
    bars(rows, "suggested")
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        button(
            f"Accept {count_of(len(nodes), 'label')}",
            key="accept",
            type="primary",
            width="stretch",
            on_click=labelling.add,
            args=(project, nodes, None),
        )
        button("Others", key="others", on_click=state.skipped.extend, args=(nodes.tolist(),))


def _ask(project: Project, state: Suggestions, left: int) -> None:
    node, classes = state.asking, project.graph.classes
    assert node is not None

    def answer(name: str | None) -> None:
        if name := labelling.spelled(project.graph, name):
            labelling.assign(project, np.array([node]), name)

    title = escaped(shortened(node_name(project.graph, node), _LONGEST_TITLE))
    st.html(f'<div class="gcnviz-identity"><h3>{title}</h3><p>Which class? {left} to go.</p></div>')
    # Keyed by node, so that a late click can never give its class to the next one.
    with row(key="answers"):  # Always there, so that the last node's never linger.
        # In the order of their colours, so that a new class moves no other to another key.
        ordered = sorted(classes, key=project.graph.class_slots.__getitem__)
        for number, name in enumerate(ordered if len(classes) <= _MOST_BUTTONS else [], 1):
            look = {"key": f"answer-{number}-{node}", "shortcut": str(number), "size": "small"}
            button(plain(shortened(name, 24)), on_click=answer, args=(name,), **look)
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        bound(st.selectbox, f"answer-typed-{node}", None, answer)(
            "Its class",
            classes,
            placeholder="Type a class",
            accept_new_options=True,
            label_visibility="collapsed",
        )
        button(
            "Skip",
            key=f"answer-skip-{node}",
            shortcut="S",
            on_click=state.skipped.append,
            args=(node,),
        )


def _labelled_classes(project: Project) -> list[str]:
    return project.graph.class_names(np.unique(project.graph.truth[project.labels.train])).tolist()


def _labelled(project: Project) -> np.ndarray:
    return np.isin(project.labels.roles, [Role.TRAIN, Role.VALIDATION])


def _is_spent(project: Project, state: Suggestions) -> bool:
    """Whether the batch is used up, or the labels have changed in some other way."""
    if state.batch is None:
        return False
    changed = np.flatnonzero(state.labelled != _labelled(project))
    used_up = len(state.batch) > 0 and len(waiting_nodes(project)) == 0
    return used_up or not np.isin(changed, state.batch).all()


def _choose(project: Project, state: Suggestions, labelled: np.ndarray) -> Job[np.ndarray]:
    graph, run, train = project.graph, project.run, project.labels.train
    candidates = np.setdiff1d(np.flatnonzero(~labelled), state.skipped)
    current = run is not None and "labels" not in project.request.differences(run)
    run, count, like, seed = (
        run if current else None,
        state.count,
        state.like,
        project.settings.seed,
    )

    def work() -> Generator[np.ndarray, None, None]:
        if like is not None:
            yield more_like(graph, train, like, count, run, candidates)
        else:
            shares = run.probabilities if run else None
            yield suggest(graph, train, count, seed, probabilities=shares, candidates=candidates)

    return project.jobs.request(JOB, work, lane=LONG if project.is_large else QUICK)
