"""Widgets whose values live in the project, so that they survive reloads and page switches."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from gcnviz.settings import DEFAULTS, METHODS, PROPAGATIONS, SPECS
from gcnviz.ui.jobs import Job
from gcnviz.ui.project import Project

TICK_SECONDS = 0.2
"""How often a fragment that watches a job reruns."""

_TITLES = METHODS | PROPAGATIONS


def bound(key: str, value: Any, apply: Callable[[Any], object]) -> dict[str, Any]:
    """Keywords that make a widget show `value`, and pass what the user enters to `apply`."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: apply(st.session_state[key])}


def remembered(project: Project, name: str, default: Any) -> dict[str, Any]:
    """Keywords for a widget whose value is kept in `project.memo[name]`."""
    value = project.memo.setdefault(name, default)
    return bound(name, value, lambda entered: project.memo.update({name: entered}))


def setting_widget(project: Project, name: str) -> None:
    """The widget for one field of `Settings`, from its declaration."""
    spec, default = SPECS[name], DEFAULTS[name]
    shared = {"label": spec.label, "help": spec.help} | bound(
        f"setting-{name}",
        getattr(project.settings, name),
        lambda value: project.configure(**{name: value}),
    )
    if spec.choices is not None:
        st.selectbox(options=spec.choices, format_func=lambda c: _TITLES.get(c, c), **shared)
    elif spec.bounds is None:
        st.toggle(**shared)
    elif isinstance(default, int):
        st.number_input(min_value=int(spec.bounds[0]), max_value=int(spec.bounds[1]), **shared)
    else:
        low, high = map(float, spec.bounds)
        step = default / 2 if 0 < default < 0.1 else 0.05
        st.number_input(min_value=low, max_value=high, step=step, format="%g", **shared)


def job_progress(job: Job, share: float, text: str, key: str) -> None:
    """A progress bar, or the job's place in the queue, beside Stop."""
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        waiting = f"Waiting: number {job.position} in the queue"
        st.progress(min(share, 1.0), waiting if job.position else text)
        st.button("Stop", key=key, icon=":material/stop:", on_click=job.stop, size="small")
