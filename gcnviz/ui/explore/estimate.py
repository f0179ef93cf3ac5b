"""Cross-validation on request, where there is no held-out truth to score against."""

from functools import partial

import streamlit as st

from gcnviz.experiments.cross_validation import FEWEST_LABELS, cross_validate, folds
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.panels.scores import class_table
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button
from gcnviz.ui.widgets.watching import outcome

_JOB = "estimate"


def estimate_panel(project: Project, run: Run) -> None:
    work = partial(cross_validate, run.graph, run.labels, run.settings)
    if not folds(run.graph, run.labels, run.settings.seed):
        st.caption(
            f"An estimate by cross-validation needs two classes, and {FEWEST_LABELS} labels in "
            "classes that have two or more."
        )
    elif project.jobs.find(_JOB, run) is None:
        start = partial(project.jobs.start, _JOB, work, run)
        button("Estimate by cross-validation", key="estimate-start", on_click=start)
    elif estimate := outcome(project.jobs, _JOB, work, "Cross-validating", run):
        low, high = estimate.interval
        untested = estimate.scored < len(run.labels.train)
        notice(
            f"Cross-validated {estimate.scores}. Of {estimate.scored:,} labels hidden in turn, "
            f"{estimate.right:,} came out right, so accuracy is likely {low:.0%} to {high:.0%}. "
            + ("Classes with one label were not tested. " if untested else "")
            + "If you labelled the clearest cases, the rest will score lower."
        )
        for line in estimate.scores.cautions():
            notice(line, "warning")
        class_table(estimate.scores)
