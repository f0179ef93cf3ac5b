"""An edge learner's result beside its baselines, compact enough for a narrow column."""

from weakref import WeakKeyDictionary

import streamlit as st

from gcnviz.experiments.verdict import Verdict, judging
from gcnviz.runs.run import Run
from gcnviz.ui.html_table import html_table
from gcnviz.ui.jobs import Job
from gcnviz.ui.project import Project
from gcnviz.ui.text import count_of, notice
from gcnviz.ui.widgets import TICK_SECONDS

_NAME = "verdict"
_HELP = (
    "Every model is tested on the same nodes, and both GCNs start from the same graph as the "
    "learner. LDS fits θ on half of the validation labels, so the fair comparison is with a GCN "
    "that is given those labels too. This is one seed."
)


def verdict_panel(project: Project, run: Run) -> None:
    """For a finished run of an edge learner. It trains the baselines in the background."""
    job = _judging(project, run)
    with st.container(key=_NAME, gap="xsmall"):
        if not job.done:
            st.fragment(_waiting, run_every=2 * TICK_SECONDS)(job)
        elif isinstance(job.latest, Verdict):
            _show(job.latest)
        elif job.error:
            notice(f"The baselines could not be trained. {job.error}", "error")


def verdict_of(project: Project, run: Run) -> Verdict | None:
    """The verdict, once the baselines are in."""
    latest = _judging(project, run).latest
    return latest if isinstance(latest, Verdict) else None


def _judging(project: Project, run: Run) -> Job[float | Verdict]:
    # Weak keys let a verdict go when the project drops its run.
    jobs = project.memo.setdefault(_NAME, WeakKeyDictionary())
    job = jobs.get(run)
    if job is None or (job.done and not job.error and not isinstance(job.latest, Verdict)):
        job = jobs[run] = project.start(_NAME, lambda: judging(run))
    return job


def _waiting(job: Job[float | Verdict]) -> None:
    if job.done:
        st.rerun()  # Only a full rerun stops the ticks.
    share = job.latest if isinstance(job.latest, float) else 0.0
    queued = f"Baselines: number {job.position} in the queue"
    st.progress(share, queued if job.position else "Training the baselines")


def _show(verdict: Verdict) -> None:
    if verdict.margin is None:
        notice(verdict.headline)
        return
    notice(verdict.headline, "warning" if verdict.margin < 0 else "info")
    html_table(
        ["Model", "Labels", "Test"],
        (
            [each.name, f"{each.labels:,}", f"{each.accuracy:.1%}"]
            for each in (verdict.learner, *verdict.baselines)
        ),
    )
    fixed, broken = len(verdict.fixed), len(verdict.broken)
    chance = ", a gap that could be chance" if fixed != broken and verdict.could_be_chance else ""
    st.caption(
        f"Against the GCN on the same labels it fixed {count_of(fixed, 'test node')} and broke "
        f"{broken:,}{chance}.",
        help=_HELP,
    )
