"""Cross-validation on request, where there is no held-out truth to score against."""

import streamlit as st

from gcnviz.experiments.cross_validation import FEWEST_LABELS, FOLDS, cross_validate, folds
from gcnviz.projects.jobs import Job
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button, job_progress

JOB = "estimate"


def estimate_panel(project: Project, run: Run) -> None:
    def start() -> None:
        project.memo[JOB] = run
        project.start(JOB, lambda: cross_validate(run.graph, run.labels, run.settings))

    job: Job | None = project.jobs.get(JOB) if project.memo.get(JOB) is run else None
    done = job.latest.folds_done if job and job.latest else 0
    if job and not job.done:
        job_progress(job, done / FOLDS, f"Fold {min(done + 1, FOLDS)} of {FOLDS}", "stop-estimate")
    elif job and job.latest and done == FOLDS:
        estimate = job.latest
        low, high = estimate.interval
        notice(
            f"Cross-validated accuracy: {estimate.accuracy:.0%}, likely {low:.0%} to {high:.0%}. "
            f"Of {estimate.scored:,} labels hidden in turn, {estimate.right:,} came out right. "
            + "Classes with one label were not tested. " * (estimate.scored < len(run.labels.train))
            + "If you labelled the clearest cases, the rest will score lower."
        )
    elif job and job.error:
        notice(f"With a fifth of the labels hidden: {job.error}", "error")
    elif folds(run.graph, run.labels, run.settings.seed):
        button("Estimate by cross-validation", key="estimate-start", on_click=start)
    else:
        st.caption(
            f"An estimate by cross-validation needs two classes, and {FEWEST_LABELS} labels in "
            "classes that have two or more."
        )
