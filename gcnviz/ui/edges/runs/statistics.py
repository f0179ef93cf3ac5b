"""θ in figures: how it is spread, which classes it joins, and how it grew."""

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.analysis.edges import summary
from gcnviz.core.graph import UNKNOWN
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import heading
from gcnviz.ui.edges.runs import plots
from gcnviz.ui.edges.runs.recovery import recovery
from gcnviz.ui.edges.runs.state import RunView
from gcnviz.ui.widgets.charts import chart
from gcnviz.ui.widgets.html_table import html_table


def statistics(project: Project, view: RunView) -> None:
    recovery(project, view)
    with st.grid(3, min_column_width=300, gap="medium"):
        _histograms(view)
        with st.container(key="mean-theta", gap="xsmall"):
            _means(view)
        _matrices(view)
        if view.run.settings.definition.reads("rounds"):
            _trends(view)
        truth = view.run.graph.truth
        known = int(np.count_nonzero(truth != UNKNOWN))
        scope = f" They count only the {known:,} nodes of known class."
        scope = scope if known < len(truth) else ""
        st.caption(
            f"Figures by class use true classes, including those held out of training.{scope}"
        )


def _histograms(view: RunView) -> None:
    theta, truth = view.theta, view.run.graph.truth
    for name, pairs, title, axis in (
        ("new", theta[~theta.given], "New pairs", "θ"),
        ("given", theta[theta.given], "Given edges", "1 − θ"),
    ):
        counts = summary.movement_histogram(pairs, truth)
        moved = counts.drop(columns=["from", "to"]).to_numpy().sum()
        how = "above θ = 0" if name == "new" else f"of {len(pairs.values):,} below θ = 1"
        with st.container(gap=None):
            heading(title, f"{moved:,} {how}")
            chart(plots.histogram(counts, axis), f"theta-of-{name}-pairs", counts, height=215)


def _means(view: RunView) -> None:
    means = summary.mean_theta(view.theta, view.run.graph.truth, view.run.origins)
    heading(
        "Mean θ",
        help="Over every pair of each kind. Most pairs that were not given have θ = 0.",
    )
    html_table(
        ["Kind", "Pairs", "Mean θ"],
        ([name, f"{count:,}", _mean(mean)] for name, count, mean in means.itertuples(index=False)),
    )


def _mean(value: float) -> str:
    return f"{value:.4f}" if value >= 0.001 else plots.two_figures(value)


def _matrices(view: RunView) -> None:
    graph = view.run.graph
    before, after = (summary.class_matrix(each, graph) for each in (view.start, view.theta))
    highest, change = max(before.max(), after.max()), after - before
    for name, title, matrix, scale in (
        ("before", "Edges between classes, before", before, highest),
        ("after", "Expected edges, after", after, highest),
        ("change", "The change", change, np.abs(change).max()),
    ):
        rows, columns = np.triu_indices(len(matrix))
        table = pd.DataFrame(
            {
                "class": graph.class_names(rows),
                "other_class": graph.class_names(columns),
                name: matrix[rows, columns],
            }
        )
        height = int(np.clip(50 + 15 * len(matrix), 215, 700))
        with st.container(gap=None):
            heading(title)
            chart(
                plots.class_heatmap(matrix, graph.classes, scale), f"classes-{name}", table, height
            )


def _trends(view: RunView) -> None:
    trend = summary.trend(view.thetas, view.run.graph.truth)
    names, shown = list(view.step_names.values()), list(view.thetas).index(view.step)
    sizes = {"all pairs": trend["expected_edges"]}
    shares = {"all pairs": trend["homophily"], "new pairs": trend["new_homophily"]}
    for name, title, lines, number_format in (
        ("expected-edges", ("Expected edges", "the sum of θ"), sizes, ",.5~r"),
        ("homophily", ("Homophily", "the share within a class"), shares, ".1~%"),
    ):
        with st.container(gap=None):
            heading(*title)
            chart(plots.over_rounds(names, lines, shown, number_format), name, trend, height=215)
