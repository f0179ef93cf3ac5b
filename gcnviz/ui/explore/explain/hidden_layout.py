"""The graph laid out by the network's hidden layer instead of by its edges."""

from collections.abc import Generator

import numpy as np
import streamlit as st
from scipy.linalg import orthogonal_procrustes

from gcnviz.analysis.explain.network import has_hidden_layer, hidden_layer
from gcnviz.drawing.layout import embed, unit_square
from gcnviz.projects.jobs import Job
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.widgets.escaping import plain

_JOB, _SHOWN = "hidden-layout", "hidden-geometry"


def can_lay_out(project: Project) -> bool:
    return project.run is not None and has_hidden_layer(project.run)


def hidden_geometry(project: Project) -> tuple[Geometry, Job | None]:
    """What to draw now, and the job that will replace it if it is not of the latest run."""
    run, job = project.run, project.jobs.get(_JOB)
    assert run is not None
    done = job is not None and job.done
    if job and job.latest:
        project.memo[_SHOWN] = job.latest
    shown = project.memo.get(_SHOWN) or geometry_of(project.graph)
    interrupted = job and done and not job.latest and not job.error
    if project.memo.get(_JOB) is not run or interrupted:
        project.memo[_JOB] = run
        return shown, project.start(_JOB, lambda: _lay_out(run, shown.positions))
    if job and job.error:
        st.toast(plain(job.error))
    return shown, None if done else job


def _lay_out(run: Run, like: np.ndarray) -> Generator[Geometry, None, None]:
    """Turned to match the picture that it replaces, so that clusters stay where they were."""
    points = embed(hidden_layer(run))
    points = points - points.mean(axis=0)
    turn, _ = orthogonal_procrustes(points, like - like.mean(axis=0))
    yield Geometry.of(run.graph, unit_square(points @ turn))
