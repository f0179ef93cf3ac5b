"""Ranked pairs with their reasons, to look at, accept or reject."""

from collections.abc import Callable
from functools import partial
from operator import setitem

import numpy as np
import streamlit as st

from gcnviz.analysis.edges.reasons import node_names
from gcnviz.analysis.edges.scored import NEARLY_CLEAN, ScoredEdges
from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.phrases import count_of, shortened
from gcnviz.drawing import palette
from gcnviz.projects.project import Project
from gcnviz.ui.edges.links.state import (
    DOUBTFUL,
    DUPLICATES,
    MISSING,
    PAGE,
    pair,
    reason,
    state_of,
    undecided,
)
from gcnviz.ui.widgets.choices import choice, listen
from gcnviz.ui.widgets.escaping import escaped, plain
from gcnviz.ui.widgets.inputs import bound, button, row

_VERBS = {MISSING: "Accept", DOUBTFUL: "Reject"}
_MOST_ROWS, _USUAL_BATCH, _LONGEST_TITLE, _MOST_WORDS = 200, 100, 200, 6


def link_lists(project: Project, scored: ScoredEdges) -> None:
    _listen(project)
    lists, node = undecided(scored, project.graph), project.selected
    if node is not None:
        lists = {kind: pairs.at_node(node) for kind, pairs in lists.items()}
        (name,) = node_names(project.graph, np.array([node]))
        button(
            plain(f"Only those of {shortened(name, 45)}"),
            key="all-links",
            icon=":material/close:",
            size="small",
            help="List the whole graph's again.",
            on_click=setattr,
            args=(project, "selected", None),
        )
    doubt = "Least likely first. θ is the chance that the link is real."
    if scored.noise <= NEARLY_CLEAN:
        doubt = "The graph looks clean, so these are only its least typical edges."
    notes = {MISSING: "Likeliest first. θ ranks them, and is not a probability.", DOUBTFUL: doubt}
    for kind, note in notes.items():
        with st.container(key=f"{kind}-links", gap="xxsmall"):
            with row(wrap=False):
                st.html(f'<h3 class="gcnviz-list">{kind.title()} links<small>{note}</small></h3>')
                _in_bulk(project, kind, lists[kind])
            with st.container(key=f"{kind}-rows"):
                _rows(project, scored, kind, lists[kind])
    if count := len(lists[DUPLICATES]):
        title = f"Likely duplicate records: {count_of(count, 'pair')}"
        with st.expander(title, key="duplicate-links"), st.container(key="duplicates-rows"):
            _rows(project, scored, DUPLICATES, lists[DUPLICATES])


def _listen(project: Project) -> None:
    state = state_of(project)

    def show(one: int, other: int) -> None:
        state.chosen = None if state.chosen == (one, other) else (one, other)
        state.turn += 1

    def more(kind: str) -> None:
        state.rows[kind] = min(state.rows.get(kind, PAGE) + PAGE, _MOST_ROWS)

    def on_pair(act: Callable[[int, int], None]) -> Callable[[int, int], None]:
        """A click can arrive just after a smaller graph has been opened."""
        count = project.graph.node_count
        return lambda one, other: act(one, other) if 0 <= one < other < count else None

    listen(
        {
            "show": on_pair(show),
            MISSING: on_pair(lambda *ends: _decide(project, MISSING, pair(*ends))),
            DOUBTFUL: on_pair(lambda *ends: _decide(project, DOUBTFUL, pair(*ends))),
            **{f"more-{kind}": partial(more, kind) for kind in (MISSING, DOUBTFUL, DUPLICATES)},
        }
    )


def _decide(project: Project, kind: str, pairs: Edges) -> None:
    state_of(project).chosen = None
    st.session_state[f"{kind}-many"] = False
    project.edit_edges(**{"added" if kind == MISSING else "removed": pairs})


def _in_bulk(project: Project, kind: str, pairs: Edges) -> None:
    verb, thresholds = _VERBS[kind], state_of(project).thresholds
    menu = st.popover(f"{verb} many", key=f"{kind}-many", type="tertiary", on_change="rerun")
    if not menu.open:
        return
    highest = 0.5 if kind == MISSING else 1.0
    if kind not in thresholds:
        usual = pairs.values[:_USUAL_BATCH].min(initial=highest) if kind == MISSING else 0.5
        thresholds[kind] = max(int(usual * 200), 1) / 200
    with menu, st.container(width=300, gap="xsmall"):
        label = "All with θ of at least" if kind == MISSING else "All with θ below"
        bound(st.slider, f"{kind}-threshold", thresholds[kind], partial(setitem, thresholds, kind))(
            label, 0.005, highest, step=0.005, format="%.3f"
        )
        batch = pairs[(pairs.values >= thresholds[kind]) == (kind == MISSING)]
        button(
            f"{verb} {count_of(len(batch), 'link')}",
            key=f"{kind}-batch",
            type="primary",
            width="stretch",
            disabled=len(batch) == 0,
            on_click=_decide,
            args=(project, kind, batch),
        )


def _rows(project: Project, scored: ScoredEdges, kind: str, pairs: Edges) -> None:
    graph, state = project.graph, state_of(project)
    listed = pairs[: state.rows.get(kind, PAGE)]
    rows = []
    for at, ends in enumerate(zip(listed.sources.tolist(), listed.targets.tolist(), strict=True)):
        names = "".join(_end(graph, node) for node in ends)
        why, action = "Their words are nearly the same.", ""
        if kind in _VERBS:
            why = escaped(_why(scored, *ends, in_full=ends == state.chosen))
            action = f"<data>θ {listed.values[at]:.3f}</data>"
            action += f"<button {choice(kind, *ends)}>{_VERBS[kind]}</button>"
        rows.append(
            f"<li><button {choice('show', *ends, pressed=ends == state.chosen)}>"
            f"<span>{names}</span><small>{why}</small></button>"
            f"<div>{action}</div></li>"
        )
    if len(listed) < min(len(pairs), _MOST_ROWS):
        rows.append(f'<li class="more"><button {choice(f"more-{kind}")}>Show more</button></li>')
    st.html(f'<ol class="gcnviz-links">{"".join(rows) or "<li>None.</li>"}</ol>')


def _why(scored: ScoredEdges, one: int, other: int, in_full: bool) -> str:
    """In brief it leaves out the neighbours' titles, which would crowd out the shared words."""
    found = reason(scored, one, other)
    text = found.text
    if found.words and not in_full:
        count = len(found.neighbours)
        neighbours = count_of(count, "neighbour") if count else "no neighbour"
        text = f"They share {neighbours}. In common: {', '.join(found.words[:_MOST_WORDS])}."
    derived = (kind for kind, edges in scored.graph.derived.items() if edges[one, other])
    return "".join(f"An edge derived from {kind}. " for kind in derived) + text


def _end(graph: Graph, node: int) -> str:
    """A bare id says little, so its class is written beside it."""
    (name,), index = node_names(graph, np.array([node])), graph.truth[node]
    known = "" if index == UNKNOWN else graph.classes[index]
    colour = [*palette.colours_of(graph), palette.UNDECIDED][index]
    beside = f" <em>{escaped(known)}</em>" if name == graph.ids[node] else ""
    name = escaped(shortened(name, _LONGEST_TITLE))
    return (
        f'<b title="{name}&#10;{escaped(known)}">'
        f'<i class="gcnviz-swatch" style="--tint:{colour}"></i>{name}{beside}</b>'
    )
