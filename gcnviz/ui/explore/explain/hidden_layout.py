"""The graph laid out by the network's hidden layer instead of by its edges."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np
import streamlit as st

from gcnviz.analysis.explain.network import has_hidden_layer, hidden_layer
from gcnviz.drawing.alignment import turned_like
from gcnviz.drawing.layout import embed
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.state import state_of
from gcnviz.ui.graph_view import Geometry
from gcnviz.ui.panels.geometry import geometry_of
from gcnviz.ui.widgets.escaping import plain

LAYOUT_JOB = "hidden-layout"


def can_lay_out(project: Project) -> bool:
    return project.run is not None and has_hidden_layer(project.run)


def hidden_geometry(project: Project) -> tuple[Geometry, bool]:
    """What to draw now, and whether the layout of the latest run is still to come."""
    run, state = project.run, state_of(project)
    assert run is not None
    shown = state.hidden_geometry or geometry_of(project.graph)
    job = project.jobs.request(LAYOUT_JOB, lambda: _lay_out(run, shown.positions), inputs=run)
    done = job.done
    state.hidden_geometry = job.result or shown
    if job.error:  # Switching it on again is then a new try.
        st.toast(plain(job.error))
        state.by_hidden_layer = False
        project.jobs.drop(LAYOUT_JOB)
    return state.hidden_geometry, not done


def _lay_out(run: Run, like: np.ndarray) -> Generator[Geometry, None, None]:
    """Turned to match the picture that it replaces, so that clusters stay where they were."""
    geometry = Geometry.of(run.graph, turned_like(embed(hidden_layer(run)), like))
    yield replace(geometry, key=run.graph.unedited.structure_key)
