"""Work about one run, done once in the background. It yields shares done, then its outcome."""

from typing import Any, TypeVar
from weakref import WeakKeyDictionary

import streamlit as st

from gcnviz.projects.jobs import Job, Work
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import TICK_SECONDS, job_progress

Outcome = TypeVar("Outcome")

_GRACE_SECONDS = 0.1
"""Work that ends this soon never shows a progress bar."""


def job_of(project: Project, run: Run, name: str) -> Job[Any] | None:
    """The job of this name for this run, unless there is none or it was stopped short."""
    job = _jobs(project, name).get(run)
    stopped_short = job and job.done and not job.error and isinstance(job.latest, float | None)
    return None if stopped_short else job


def begin(project: Project, run: Run, name: str, work: Work[Any]) -> None:
    # Two tabs may show different runs, and a shared name would have each stop the other's job.
    for earlier, job in list(project.jobs.items()):
        if earlier.startswith(f"{name} of ") and job.done:
            project.jobs.pop(earlier, None)
    job = _jobs(project, name)[run] = project.start(f"{name} of {id(run)}", work)
    job.wait(_GRACE_SECONDS)


def outcome(
    project: Project,
    run: Run,
    name: str,
    work: Work[float | Outcome],
    doing: str,
    stop: bool = False,
) -> Outcome | None:
    """Start the work if need be. Until its outcome is in, show its progress or its failure."""
    if job_of(project, run, name) is None:
        begin(project, run, name, work)
    job = _jobs(project, name)[run]
    if not job.done:
        st.fragment(_waiting, run_every=2 * TICK_SECONDS)(job, doing, f"stop-{name}" * stop)
    elif job.error:
        notice(f"{doing} failed. {job.error}", "error")
    elif not isinstance(job.latest, float):
        return job.latest
    return None


def _jobs(project: Project, name: str) -> WeakKeyDictionary[Run, Job[Any]]:
    # Weak keys let an outcome go when the project drops its run.
    return project.memo.setdefault(f"{name}-jobs", WeakKeyDictionary())


def _waiting(job: Job[Any], doing: str, stop_key: str) -> None:
    if job.done:
        st.rerun()  # Only a full rerun stops the ticks.
    latest = job.latest
    share = latest if isinstance(latest, float) else 0.0
    if stop_key:
        job_progress(job, share, doing, stop_key)
    else:
        st.progress(
            share, f"{doing}: number {job.position} in the queue" if job.position else doing
        )
