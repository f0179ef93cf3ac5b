"""Showing background work as it goes. `watch` is the one fragment that ticks."""

import itertools
import time
from collections.abc import Callable
from typing import Any

import streamlit as st

from gcnviz.projects.jobs import Job, Jobs, Result, Work
from gcnviz.training.run import Run
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button, row

TICK_SECONDS = 0.2
_BEGAN = "page-began"


def begin_page() -> None:
    """A job that ends after this moment may have been drawn as under way."""
    st.session_state[_BEGAN] = time.monotonic()


def watch(
    draw: Callable[[], object],
    jobs: Jobs,
    *names: str,
    playing: Callable[[], bool] = bool,
    seconds: float = TICK_SECONDS,
) -> None:
    """Draw now, and at every tick while a job of these names runs or something is `playing`."""
    since, calls = st.session_state.get(_BEGAN, time.monotonic()), itertools.count()
    watched, played = jobs.active(since, *names), playing()

    @st.fragment(run_every=seconds if watched or played else None)
    def tick() -> None:
        # The first call is part of the full run, which must not be cut short.
        if next(calls) and (
            any(job.done for job in watched)
            or (jobs.active(since, *names), playing()) != (watched, played)
        ):
            st.rerun()  # Only a full rerun starts or stops the ticks.
        draw()

    tick()


def job_progress(job: Job[Any], text: str, key: str) -> None:
    """A progress bar, or the job's place in the queue, beside Stop."""
    with row(vertical_alignment="bottom", gap="small", wrap=False):
        waiting = f"Waiting: number {job.position} in the queue"
        st.progress(min(job.share, 1.0), waiting if job.position else text)
        button("Stop", key=key, icon=":material/stop:", on_click=job.stop, size="small")


def outcome(
    jobs: Jobs,
    name: str,
    work: Work[Result],
    doing: str,
    run: Run | None = None,
    inputs: object = None,
) -> Result | None:
    """The result of the work. Until it is in, show its progress, or a way to try it again."""
    job, key = jobs.request(name, work, run, inputs), f"{name}-{id(run)}"
    if job.finished:
        return job.result
    if job.done:
        notice(
            f"{doing} failed. {job.error}" if job.error else f"{doing} was stopped.",
            "error" if job.error else "info",
        )
        button("Try again", key=f"again-{key}", on_click=jobs.start, args=(name, work, run, inputs))
    else:
        watch(lambda: job_progress(job, doing, f"stop-{key}"), jobs, name, seconds=2 * TICK_SECONDS)
    return None
