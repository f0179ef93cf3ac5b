"""Background work whose result is the same for every visitor, and so is done only once."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from gcnviz.core.graph import Graph
from gcnviz.projects import shared
from gcnviz.projects.jobs import Job, Jobs, Result, Work
from gcnviz.projects.project import Project
from gcnviz.ui.widgets.watching import TICK_SECONDS, outcome, watch


def common_jobs(project: Project, graph: Graph, key: Hashable) -> Jobs | None:
    """Where all visitors find this work on a catalogue or served graph. None for any other.

    Nobody can stop it there, so it is only for what a page opens on, and never on a large graph.
    """
    served = shared.served()
    is_common = (served and graph is served.graph) or (
        project.source and graph is shared.catalogue_graph(project.source)
    )
    if not is_common or project.is_large:
        return None
    return shared.CACHE.get(("jobs", graph, key), Jobs)


def common_outcome(
    project: Project,
    graph: Graph,
    name: str,
    work: Work[Result],
    doing: str,
    inputs: Hashable = (),
    is_usual: bool = True,
) -> Result | None:
    """Like `outcome`, for work on this graph. It is shared if the inputs are the usual ones."""
    jobs = common_jobs(project, graph, (name, inputs)) if is_usual else None
    if jobs is None:
        return outcome(project.jobs, name, work, doing, inputs=(graph, inputs))
    project.jobs.drop(name)
    job = jobs.request(name, work)
    if job.done:
        return outcome(jobs, name, work, doing)
    watch(lambda: progress(job, doing), jobs, name, seconds=2 * TICK_SECONDS)
    return None


def progress(job: Job[Any], text: str) -> None:
    waiting = f"Waiting: number {job.position} in the queue"
    st.progress(min(job.share, 1.0), waiting if job.position else text)
