"""Check these edges: do the strongest new pairs mean anything?"""

from collections.abc import Generator, Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.core.phrases import count_of
from gcnviz.drawing import palette
from gcnviz.experiments.edge_checks import (
    OTHER_SEEDS,
    Reruns,
    Yardsticks,
    measure,
    recurring,
    rerunning,
)
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import canvas, heading
from gcnviz.ui.edges.runs import painting, plots
from gcnviz.ui.edges.runs.state import COUNTS, RunView
from gcnviz.ui.graph_view import Overlay, paint
from gcnviz.ui.widgets.charts import chart
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button, remembered
from gcnviz.ui.widgets.watching import outcome

_RERUNS = "reruns"
_BAR_PIXELS = 30


def count_slider(view: RunView) -> None:
    remembered(st.select_slider, view, "checked_count", "edges-")(
        "The strongest new pairs to check",
        COUNTS[2:],
        format_func="Strongest {:,}".format,
        label_visibility="collapsed",
    )


def checks(project: Project, view: RunView) -> None:
    run, count = view.run, view.checked_count
    assert run.theta is not None
    if len(run.theta.strongest_new(1)) == 0:
        notice("This run gave no new pair any probability, so there is nothing to check.")
        return

    def measuring() -> Generator[Yardsticks, None, None]:
        yield measure(run, count)

    left, right = st.columns([6, 5], gap="small")
    with right.container(gap="xsmall"):
        with st.container(key="check-seeds", gap="xsmall", border=True):
            reruns = _seeds(project, view)
        if yardsticks := outcome(
            project.jobs, "yardsticks", measuring, "Measuring the edges", run, count
        ):
            with st.container(key="check-labels", gap="xsmall", border=True):
                _labels(view, yardsticks)
            with st.container(key="check-classes", gap="xsmall", border=True):
                _classes(yardsticks)
    with left:
        _picture(project, view, reruns)


def _seeds(project: Project, view: RunView) -> Reruns | None:
    run, count, work = view.run, view.checked_count, partial(rerunning, view.run)
    assert run.theta is not None
    heading(
        "Do they come back?",
        help="Each rerun starts from the same graph and takes as many updates. For LDS, a "
        "seed also decides which labels fit θ, so some pairs are bound to differ.",
    )
    if project.jobs.find(_RERUNS, run) is None:
        seconds = (OTHER_SEEDS + 1) * run.seconds * run.kept_step / run.steps
        st.caption(
            f"To see which pairs recur, train on {OTHER_SEEDS} other seeds and once on shuffled "
            f"labels. That takes about {max(seconds, 1):,.0f} s."
        )
        button(
            "Train again",
            key="rerun",
            type="primary",
            icon=":material/replay:",
            on_click=project.jobs.start,
            args=(_RERUNS, work, run),
        )
        return None
    reruns = outcome(project.jobs, _RERUNS, work, "Training again", run)
    if reruns:
        others = {f"Seed {seed}": theta for seed, theta in reruns.by_seed.items()}
        others["Shuffled labels"] = reruns.shuffled
        shares = {name: recurring(run.theta, each, count).mean() for name, each in others.items()}
        _bars("recurrence", shares, ours=OTHER_SEEDS)
        st.caption(
            f"The share also among a rerun's strongest {count:,}. What recurs on shuffled labels "
            "owes nothing to the classes."
        )
    return reruns


def _labels(view: RunView, yardsticks: Yardsticks) -> None:
    heading(
        "Do they only serve the labels?",
        help="LDS trains θ to get labelled nodes right, and a high share means that the edges "
        "describe the labels more than the graph. When its budget does not cover all pairs, LDS "
        "seeks new ones at labelled nodes, which raises the share.",
    )
    shares = {"Learned": yardsticks.touching_fitted, "Chance": yardsticks.touching_by_chance}
    _bars("touching-fitted-labels", shares)
    st.caption(
        f"The share that touch one of the {view.run.labels_fitted:,} fitted labels. Half of the "
        f"{count_of(yardsticks.count, 'pair')} meet at {count_of(yardsticks.hubs, 'node')}."
    )


def _classes(yardsticks: Yardsticks) -> None:
    heading(
        "Do they find the right class?",
        help="The yardsticks give the same held-out nodes as many new pairs, but to their nearest "
        "nodes by feature cosine, or to random ones.",
    )
    agreement = yardsticks.agreement
    if agreement.pairs == 0:
        st.caption("None of them reaches a held-out node of known class, so this cannot be told.")
        return
    shares = {
        "Learned": agreement.learned,
        "Feature neighbours": agreement.by_features,
        "Chance": agreement.by_chance,
    }
    _bars("same-class-share", shares)
    st.caption(
        f"The share within one class, of the {count_of(agreement.pairs, 'pair')} with an end "
        "whose class was held out."
    )


def _bars(name: str, shares: Mapping[str, float], ours: int = 1) -> None:
    known = {label: float(value) for label, value in shares.items() if not np.isnan(value)}
    table = pd.DataFrame(known.items(), columns=["pairs", "share"])
    chart(plots.share_bars(known, ours), name, table, height=_BAR_PIXELS * len(known) + 6)


def _picture(project: Project, view: RunView, reruns: Reruns | None) -> None:
    run, count = view.run, view.checked_count
    assert run.theta is not None
    strongest = run.theta.strongest_new(count)
    layers = [("Strongest new pairs", strongest, palette.LEARNED)]
    if reruns:
        again = np.any([recurring(run.theta, each, count) for each in reruns.by_seed.values()], 0)
        layers = [
            ("This run only", strongest[~again], painting.AMBER),
            ("Also on another seed", strongest[again], palette.LEARNED),
        ]
    look = painting.nodes(project, view)
    canvas(project, view.geometry, "checked", "clamp(360px, 33vw + 170px, 100vh - 185px)")
    paint(
        "checked",
        replace(
            look,
            emphasis=painting.marking(look, painting.ends(strongest)),
            overlays=[Overlay(name, p.sources, p.targets, colour=c) for name, p, c in layers],
        ),
    )
