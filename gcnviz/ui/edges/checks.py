"""Check these edges: do the strongest new pairs mean anything?"""

from collections.abc import Generator, Mapping
from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from gcnviz.experiments.edge_checks import OTHER_SEEDS, Yardsticks, measure, recurrence, rerunning
from gcnviz.ui.charts import chart
from gcnviz.ui.edges import background, plots
from gcnviz.ui.edges.study import COUNTS, Study
from gcnviz.ui.project import Project
from gcnviz.ui.text import count_of, notice

_COUNTS = COUNTS[2:]
_RERUNS = "reruns"


def checks(project: Project, study: Study) -> None:
    run = study.run

    def measuring() -> Generator[float | dict[int, Yardsticks], None, None]:
        measured = {}
        for done, count in enumerate(_COUNTS):
            yield done / len(_COUNTS)
            measured[count] = measure(run, count)
        yield measured

    measured = background.outcome(project, run, "yardsticks", measuring, "Measuring the edges")
    if measured is None:
        return
    if measured[_COUNTS[0]].count == 0:
        notice("This run gave no new pair any probability, so there is nothing to check.")
        return
    st.select_slider(
        "The strongest new pairs to check",
        _COUNTS,
        format_func="{:,}".format,
        width=360,
        **study.bound("checked_count"),
    )
    yardsticks = measured[study.checked_count]
    if yardsticks.count < study.checked_count:
        st.caption(f"There are only {count_of(yardsticks.count, 'new pair')}, so all are checked.")
    with st.grid(3, min_column_width=300, border=True):
        with st.container(key="check-labels", gap="xsmall"):
            _labels(study, yardsticks)
        with st.container(key="check-classes", gap="xsmall"):
            _classes(yardsticks)
        with st.container(key="check-seeds", gap="xsmall"):
            _seeds(project, study, yardsticks.count)


def _labels(study: Study, yardsticks: Yardsticks) -> None:
    st.markdown("**Do they only serve the labels?**")
    shares = {"Learned": yardsticks.touching_fitted, "Any new pair": yardsticks.touching_by_chance}
    _bars("touching-fitted-labels", shares)
    st.caption(
        f"The share with an end at one of the {study.run.labels_fitted:,} fitted labels. θ is "
        "trained to get those nodes right, so a high share means that the edges describe the "
        "labels more than the graph. When the budget does not cover all pairs, new pairs are "
        "sought mainly at those nodes, which raises it."
    )


def _classes(yardsticks: Yardsticks) -> None:
    st.markdown("**Do they find the right class?**")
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
        f"The share that join one class, of the {agreement.pairs:,} that reach a node whose class "
        "was held out. The yardsticks keep each pair's other end, and join it instead to its "
        "nearest held-out nodes by feature cosine, or to random ones."
    )


def _seeds(project: Project, study: Study, count: int) -> None:
    run, work = study.run, partial(rerunning, study.run)
    assert run.theta is not None
    st.markdown("**Do they come back?**")
    if background.job_of(project, run, _RERUNS) is None:
        seconds = (OTHER_SEEDS + 1) * run.seconds * run.kept_step / run.steps
        st.button(
            "Check these edges",
            key="check",
            type="primary",
            icon=":material/fact_check:",
            on_click=background.begin,
            args=(project, run, _RERUNS, work),
        )
        st.caption(
            f"Trains again on {OTHER_SEEDS} other seeds, and once on shuffled labels, to see which "
            f"pairs recur. That takes about {max(seconds, 1):,.0f} s."
        )
    elif reruns := background.outcome(project, run, _RERUNS, work, "Training again", stop=True):
        others = {f"Seed {seed}": theta for seed, theta in reruns.by_seed.items()}
        others["Shuffled labels"] = reruns.shuffled
        shares = {name: recurrence(run.theta, theta, count) for name, theta in others.items()}
        _bars("recurrence", shares, ours=OTHER_SEEDS)
        st.caption(
            f"The share that are also among the {count:,} strongest when training starts again "
            "from the same graph. A seed also decides which labels fit θ. What recurs on shuffled "
            "labels owes nothing to the classes."
        )


def _bars(name: str, shares: Mapping[str, float], ours: int = 1) -> None:
    known = {label: value for label, value in shares.items() if not np.isnan(value)}
    table = pd.DataFrame(known.items(), columns=["pairs", "share"])
    chart(plots.share_bars(known, ours), name, table, height=160)
