"""The runs to compare: the project's, and beside each edge learner the GCN on the same labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from gcnviz.core.methods import METHODS
from gcnviz.experiments.baselines import SAME_LABELS, same_label_settings
from gcnviz.projects.project import Project
from gcnviz.projects.runs import Request
from gcnviz.training.run import Run
from gcnviz.ui.panels.run_names import named
from gcnviz.ui.widgets.watching import outcome


@dataclass(frozen=True, eq=False)
class Listed:
    title: str
    """Its number and its model."""
    run: Run

    @property
    def name(self) -> str:
        return named(self.title, self.run)


def listed_runs(project: Project) -> list[Listed]:
    """Oldest first."""
    listed = []
    for run in project.runs:
        number = project.number_of(run)
        listed.append(Listed(f"{number}. {run.settings.definition.title}", run))
        if run.settings.definition.learns_edges:
            doing = f"Training the GCN on the labels of run {number}"
            if gcn := outcome(project.jobs, "baseline", partial(_baseline, run), doing, run):
                listed.append(Listed(f"{number}. {SAME_LABELS}", gcn))
    return listed


def _baseline(run: Run) -> Iterator[Run]:
    from gcnviz.training.train import Training  # The page can draw before torch loads.

    yield Training(run.graph, run.labels, same_label_settings(run.settings)).finish()


def untried_methods(project: Project) -> list[str]:
    """Those with no run on the present labels and settings."""

    def tried(method: str) -> bool:
        request = Request(project.graph, project.labels, replace(project.settings, method=method))
        return any(not run.stopped and not request.differences(run) for run in project.runs)

    return [method for method in METHODS if not tried(method)]
