"""The result in figures: accuracy, the labels behind it, and whether it is up to date."""

import numpy as np
import streamlit as st

from gcnviz.graph import Role
from gcnviz.published import published_accuracy, published_split
from gcnviz.runs.run import accuracy
from gcnviz.settings import METHODS
from gcnviz.ui.curves import step_name
from gcnviz.ui.explore.moment import Moment
from gcnviz.ui.project import Project
from gcnviz.ui.text import count_of, notice, plain
from gcnviz.ui.widgets import job_progress


def progress(project: Project) -> None:
    job = project.training
    assert job is not None
    if job.latest and (snapshot := job.latest.latest):
        method = job.latest.settings.method
        text = f"{METHODS[method]}: {step_name(method)} {snapshot.step} of {snapshot.total}"
        job_progress(job, snapshot.step / snapshot.total, text, "stop")
    else:
        job_progress(job, 0, "Starting", "stop")


def standing(project: Project, moment: Moment | None) -> None:
    """Say so if there is no result, or if it is not for the present labels and settings."""
    changed = " and ".join(project.request.differences(moment)) if moment else ""
    if project.failure and not project.graph.classes:
        notice(
            "No node has a class yet. Type one under Class to assign, choose Add label, and click "
            "or lasso its nodes. Table and Suggest labels help to find them."
        )
    elif project.failure:
        notice(project.failure, "error")
    if changed:
        remedy = "" if project.training or project.failure else " Press Train."
        notice(f"Out of date: the {changed} have changed since this result.{remedy}", "warning")
    elif moment is None and not project.failure and not project.training:
        large = "This graph is large, so nothing trains by itself. " * project.is_large
        notice(f"{large}Press Train to colour the graph.")
    elif moment and moment.run and moment.run.stopped:
        notice(f"Stopped early, after {count_of(moment.run.steps, 'step')}.", "warning")


def score(moment: Moment) -> None:
    task, test = moment.task, moment.labels.test
    name, share = (
        METHODS[moment.settings.method],
        accuracy(moment.graph, moment.frame.predicted, test),
    )
    used = f"{count_of(len(task.train) + len(task.outer), 'label')} fitted"
    if len(task.stopping):
        used += f", {len(task.stopping):,} for stopping"
    if share is None:
        others = moment.frame.confidence[moment.labels.roles == Role.NONE]
        others = others[~np.isnan(others)]
        st.metric(f"{name}: median confidence", f"{np.median(others):.0%}" if len(others) else None)
        st.caption(f"{used}. This is not an accuracy: no node of known class is held out.")
    else:
        st.metric(f"{name}: test accuracy", f"{share:.1%}")
        st.caption(f"On {count_of(len(test), 'held-out node')}. {used}. {_comparison(moment)}")


def details(moment: Moment) -> None:
    notes = list(moment.task.notes)
    if run := moment.run:
        notes.append(
            f"Trained in {run.seconds:.2g} s on the {run.device.upper()}; the result is from "
            f"{step_name(run.settings.method)} {run.kept_step} of {run.steps}."
        )
    st.caption(plain(" ".join(notes)))


def _comparison(moment: Moment) -> str:
    graph = moment.graph
    if figure := published_accuracy(graph, moment.labels, moment.settings):
        return f"Published, on this split: {figure:.1%}."
    has_published_figures = graph.name == "cora" or (graph.split and graph.split.published_as)
    if has_published_figures and not published_split(graph, moment.labels):
        return "Not the Planetoid split, so not comparable with published figures."
    return ""
