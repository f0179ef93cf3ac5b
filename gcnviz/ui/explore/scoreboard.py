"""The result in figures: its scores, the labels behind them, and whether it is up to date."""

from collections.abc import Iterator

import numpy as np
import streamlit as st

from gcnviz.core.graph import Role
from gcnviz.core.phrases import count_of
from gcnviz.core.published import published_accuracy, published_split
from gcnviz.core.scores import Scores
from gcnviz.experiments.cautions import Cautions, cautions_of
from gcnviz.projects.jobs import LONG, QUICK
from gcnviz.projects.project import Project
from gcnviz.training.run import Run
from gcnviz.ui.explore.shown_step import ShownStep
from gcnviz.ui.widgets.escaping import notice, plain
from gcnviz.ui.widgets.inputs import button
from gcnviz.ui.widgets.watching import watch

CAUTIONS_JOB = "cautions"
_SKEWED = (
    "The classes differ greatly in size, so accuracy would mostly measure the largest. Macro F1 "
    "counts each class equally. The Errors tab has each one's precision and recall."
)


def standing(project: Project, shown: ShownStep | None) -> None:
    """Say so if there is no result, or if it is not for the present labels and settings."""
    changed = " and ".join(project.request.differences(shown)) if shown else ""
    if project.failure and not project.graph.classes:
        notice(
            "No node has a class yet. Type one under Class to assign, choose Add label, and click "
            "or lasso its nodes. Table and Suggest labels help to find them."
        )
    elif project.failure:
        notice(project.failure, "error")
    if changed:
        is_idle = not (
            project.training or project.failure or project.settings.definition.is_imported
        )
        remedy = " Press Train." if is_idle else ""
        notice(f"Out of date: the {changed} have changed since this result.{remedy}", "warning")
    elif shown is None and not project.failure and not project.training:
        large = "This graph is large, so nothing trains by itself. " if project.is_large else ""
        notice(f"{large}Press Train to colour the graph.")
    elif shown and shown.run and shown.run.stopped:
        notice(f"Stopped early, after {count_of(shown.run.steps, 'step')}.", "warning")
    elif shown and shown.run:
        _cautions(project, shown.run)


def score(shown: ShownStep) -> None:
    task, test, name = shown.task, shown.labels.test, shown.settings.definition.title
    used = f"{count_of(len(task.train) + len(task.outer), 'label')} fitted"
    if len(task.stopping):
        used += f", {len(task.stopping):,} for stopping"
    if len(test) == 0:
        others = shown.frame.confidence[shown.labels.roles == Role.NONE]
        others = others[~np.isnan(others)]
        st.metric(f"{name}: median confidence", f"{np.median(others):.0%}" if len(others) else None)
        st.caption(f"{used}. This is not an accuracy: no node of known class is held out.")
    else:
        scores = _scores(shown)
        figure, value = scores.headline
        st.metric(
            f"{name}: test {figure}", f"{value:.1%}", help=_SKEWED if scores.is_skewed else None
        )
        st.caption(
            f"On {count_of(len(test), 'held-out node')}: {scores}. {used}. {_comparison(shown)}"
        )


def _cautions(project: Project, run: Run) -> None:
    """They need a baseline, which is trained in the background."""

    def work() -> Iterator[Cautions]:
        yield cautions_of(run)

    job = project.jobs.request(CAUTIONS_JOB, work, run, lane=LONG if project.is_large else QUICK)
    if job.result and job.result.lines:
        notice(" ".join(job.result.lines), "warning")
        if job.result.graph_hurts:
            button("Try LDS+", key="try-plus", on_click=_try_plus, args=(project,))
    elif not job.done:
        watch(lambda: None, project.jobs, CAUTIONS_JOB)


def _try_plus(project: Project) -> None:
    project.configure(method="lds-plus")
    project.train()


def _scores(shown: ShownStep) -> Scores:
    if shown.run and shown.run.scores and shown.frame is shown.run.result:
        return shown.run.scores
    test = shown.labels.test
    return Scores.of(shown.graph.classes, shown.graph.truth[test], shown.frame.predicted[test])


def details(shown: ShownStep) -> None:
    notes = list(shown.task.notes)
    if (run := shown.run) and not run.settings.definition.is_imported:
        notes.append(
            f"Trained in {run.seconds:.2g} s on the {run.device.upper()}; the result is from "
            f"{run.settings.definition.step} {run.kept_step} of {run.steps}."
        )
    st.caption(plain(" ".join(notes)))


def _comparison(shown: ShownStep) -> str:
    graph = shown.graph
    if figure := published_accuracy(graph, shown.labels, shown.settings):
        return f"Published, on this split: {figure:.1%}."
    has_published_figures = graph.name == "cora" or (graph.split and graph.split.published_as)
    if has_published_figures and not published_split(graph, shown.labels):
        return "Not the Planetoid split, so not comparable with published figures."
    return ""
