"""The sidebar: what to sweep over, and the papers' experiments."""

from dataclasses import asdict, replace
from typing import Any

import streamlit as st

from gcnviz.core.errors import InputError
from gcnviz.core.methods import METHODS
from gcnviz.core.phrases import count_of
from gcnviz.core.settings import DEFAULTS, SPECS, Settings, setting_text
from gcnviz.experiments.presets import PRESETS, published_note
from gcnviz.experiments.sweep import SELECTIONS, Contender, Sweep
from gcnviz.projects.project import Project
from gcnviz.ui.compare import sweeps
from gcnviz.ui.compare.state import BOTH_LABELS, EXPLORE_LABELS, RANDOM_LABELS, state_of
from gcnviz.ui.panels.graph_picker import graph_picker
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import Widget, button, remembered

_SHARES, _ADDED = (0.0, 0.25, 0.5, 0.75, 1.0), (0.0, 0.25, 0.5, 1.0, 2.0)
_NONE_KEPT = "With none kept, each node is joined to its nearest by features."


def sidebar(project: Project) -> None:
    with st.sidebar, st.container(gap="xsmall"):
        graph_picker()
        if project.graph.classes:
            _fields(project)
            _start_button(project)
            _presets(project)


def begin_by_itself(project: Project) -> None:
    """The page opens on a result: the first visit starts the default sweep, if that is cheap."""
    graph, state = project.graph, state_of(project)
    if graph.classes and not state.visited:
        state.visited = True
        state.methods = ["lp", "mlp", "gcn"] if graph.feature_count else ["lp", "gcn"]
        state.budgets = [count for count in sweeps.budgets_for(graph) if count in (1, 5, 20)]
        if not project.is_large:
            sweeps.begin_for_all(project, _chosen_sweep(project))


def _fields(project: Project) -> None:
    graph, state = project.graph, state_of(project)

    def kept(widget: Widget, name: str) -> Widget:
        return remembered(widget, state, name, "compare-")

    kept(st.pills, "methods")(
        "**Methods**",
        METHODS,
        format_func=lambda name: METHODS[name].short_title,
        selection_mode="multi",
        help="LP is label propagation. LDS is slow, and always brings along the GCN that fits the "
        "same labels.",
    )
    kept(st.selectbox, "labels")(
        "**Labels**",
        (RANDOM_LABELS, BOTH_LABELS, EXPLORE_LABELS),
        help="A seed draws the same labels for every method. Random and suggested labels are "
        "equal in number, and are scored on the same test nodes, which neither may choose.",
    )
    if state.labels != EXPLORE_LABELS:
        budgets = sorted({*sweeps.budgets_for(graph), *state.budgets})
        kept(st.pills, "budgets")("Labels per class", budgets, selection_mode="multi")
    tuned = _tuned_on_explore(project)
    axes = (
        ("edges_kept", "shares", "Edges kept, %", _SHARES, _NONE_KEPT),
        ("edges_added", "added", "Random edges added, %", _ADDED, SPECS["edges_added"].help),
    )
    for setting, name, label, shares, help in axes if graph.total_edge_count else ():
        if state.tuned and setting in tuned:
            st.caption(f"{label}: {100 * tuned[setting]:g}, as on Explore")
        else:
            kept(st.pills, name)(
                label,
                shares,
                format_func=lambda share: f"{100 * share:g}",
                selection_mode="multi",
                help=help,
            )
    kept(st.number_input, "seeds")("Seeds", 1, sweeps.MOST_SEEDS)
    if tuned:
        listed = " ".join(f"{setting_text(*each)}." for each in tuned.items())
        kept(st.toggle, "tuned")("Use Explore's settings", help=listed)


def _start_button(project: Project) -> None:
    try:
        sweep = _chosen_sweep(project)
    except InputError as error:
        notice(str(error), "warning")
        return
    refusal = sweeps.refusal(sweep)
    button(
        f"Compare: {count_of(len(sweep.cells), 'run')}",
        key="sweep",
        icon=":material/play_arrow:",
        type="primary",
        width="stretch",
        disabled=refusal is not None,
        on_click=lambda: _begin(project),
    )
    if refusal:
        notice(refusal, "warning")


def _presets(project: Project) -> None:
    graph, state = project.graph, state_of(project)
    st.space("xxsmall")
    st.markdown(
        "**The papers' experiments**",
        help="Each runs on this graph's default labels, with the number of seeds above.",
    )

    def sweep_of(name: str) -> Sweep:
        methods, shares = PRESETS[name].methods, PRESETS[name].edges_kept
        return Sweep(graph, methods, edges_kept=shares, runs=state.seeds)

    def begin(name: str) -> None:
        sweeps.begin(project, sweep_of(name), PRESETS[name].title, published_note(name, graph))

    for name, preset in PRESETS.items():
        obstacle = sweeps.refusal(sweep_of(name))
        if 0 in preset.edges_kept and not graph.feature_count:
            obstacle = "This graph has no features to find neighbours by."
        elif len(preset.edges_kept) > 1 and not graph.total_edge_count:
            obstacle = "This graph has no edges to delete."
        button(
            preset.title,
            key=f"preset-{name}",
            width="stretch",
            help=obstacle or preset.description,
            disabled=obstacle is not None,
            on_click=begin,
            args=(name,),
        )


def _chosen_sweep(project: Project) -> Sweep:
    state = state_of(project)
    tuned = _tuned_on_explore(project) if state.tuned else {}
    sweep = Sweep(
        project.graph,
        tuple(Contender(name) for name in METHODS if name in state.methods),
        edges_kept=tuple([tuned["edges_kept"]] if "edges_kept" in tuned else state.shares),
        edges_added=tuple([tuned["edges_added"]] if "edges_added" in tuned else state.added),
        runs=state.seeds,
        settings=Settings(**tuned),
    )
    if state.labels == EXPLORE_LABELS:
        return replace(sweep, labels=project.labels)
    if not state.budgets:
        raise InputError("Choose at least one number of labels per class.")
    select = SELECTIONS if state.labels == BOTH_LABELS else ()
    return replace(sweep, labels_per_class=tuple(state.budgets), select=select)


def _begin(project: Project) -> None:
    try:
        sweep = _chosen_sweep(project)
    except InputError:
        return  # The press came with an edit that emptied a field, and the sidebar will say which.
    sweeps.begin(project, sweep)


def _tuned_on_explore(project: Project) -> dict[str, Any]:
    """Whichever method reads them, unlike `Settings.changed`."""
    settings = asdict(replace(project.settings, method=DEFAULTS["method"]))
    return {name: value for name, value in settings.items() if value != DEFAULTS[name]}
