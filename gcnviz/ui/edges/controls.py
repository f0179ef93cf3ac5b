"""The sidebar: which graph, how damaged, which learner, and the verdict on it."""

from dataclasses import replace

import streamlit as st

from gcnviz.core.methods import METHODS, edge_learners
from gcnviz.core.phrases import count_of
from gcnviz.core.settings import SPECS, Settings
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.edges.state import RunView, learned_runs, open_view
from gcnviz.ui.panels.graph_picker import graph_picker
from gcnviz.ui.panels.verdict import verdict_panel
from gcnviz.ui.widgets.inputs import bound, button, settings_grid

_DAMAGE = ("edges_kept", "edges_added")


def learner_settings(project: Project) -> Settings:
    """The project's settings with an edge learner, whichever method Explore has moved on to."""
    runs = learned_runs(project)
    methods = (
        project.settings.method,
        *(run.settings.method for run in runs[-1:]),
        *edge_learners(),
    )
    return replace(
        project.settings, method=next(each for each in methods if each in edge_learners())
    )


def train_button(project: Project, key: str) -> None:
    def train() -> None:
        project.settings = learner_settings(project)
        project.train()

    button(
        "Learn edges",
        key=key,
        icon=":material/play_arrow:",
        type="primary",
        width="stretch",
        on_click=train,
    )


def sidebar(project: Project, view: RunView | None) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        graph_picker()
        _damage(project)
        method = learner_settings(project).method
        bound(st.segmented_control, "learner", method, lambda m: project.configure(method=m))(
            "Method",
            edge_learners(),
            format_func=lambda name: METHODS[name].title,
            required=True,
            label_visibility="collapsed",
            width="stretch",
        )
        if note := METHODS[method].note:
            st.caption(note)
        with st.container(horizontal=True, gap="xsmall", wrap=False):
            train_button(project, "train")
            panel = st.popover("Settings", key="settings", on_change="rerun")
        if panel.open:
            with panel:
                settings_grid(project, learner_settings(project), _DAMAGE)
        if view:
            st.space("xxsmall")
            _run_picker(project, view)
            view.ringed = verdict_panel(project, view.run)


def _damage(project: Project) -> None:
    edges, settings = project.graph.total_edge_count, project.settings
    if edges == 0:
        st.caption("This graph has no edges, so learning starts from nearest neighbours (kNN-LDS).")
        return
    kept, added = (round(getattr(settings, name) * edges) for name in _DAMAGE)
    labels = (
        f"{kept:,} of {count_of(edges, 'edge')} kept",
        f"{count_of(added, 'random edge')} added",
    )
    for name, label in zip(_DAMAGE, labels, strict=True):
        _share_slider(project, name, label)
    if kept + added == 0:
        st.caption("With no edges, learning starts from nearest neighbours (kNN-LDS).")


def _share_slider(project: Project, name: str, label: str) -> None:
    spec = SPECS[name]
    assert spec.bounds is not None
    share = getattr(project.settings, name)
    bound(st.slider, name, share, lambda value: project.configure(**{name: value}))(
        label,
        *map(float, spec.bounds),
        step=0.05,
        format="percent",
        help=f"{spec.help} Every method gets the same damaged graph for a seed, on every page.",
    )


def _run_picker(project: Project, view: RunView) -> None:
    runs = learned_runs(project)
    if len(runs) > 1:
        names = {f"{number}. {_described(run)}": run for number, run in enumerate(runs, 1)}
        shown = list(names)[runs.index(view.run)]
        bound(st.selectbox, "edges-run", shown, lambda name: open_view(project, names[name]))(
            "Run", list(names), label_visibility="collapsed"
        )


def _described(run: Run) -> str:
    settings = run.settings
    parts = [settings.definition.title]
    parts += [f"{settings.edges_kept:.0%} kept"] * (settings.edges_kept < 1)
    parts += [f"{settings.edges_added:.0%} added"] * (settings.edges_added > 0)
    return ", ".join([*parts, f"seed {settings.seed}"])
