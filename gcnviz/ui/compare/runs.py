"""The runs to compare: the project's, and beside each edge learner the GCN on the same labels."""

from collections.abc import Generator
from dataclasses import dataclass, replace

from gcnviz.core.methods import METHODS
from gcnviz.core.settings import setting_text
from gcnviz.experiments.baselines import SAME_LABELS, same_label_settings
from gcnviz.projects.jobs import Job
from gcnviz.projects.project import Project, Request
from gcnviz.training.run import Run

_BASELINES = "compare-baselines"


@dataclass(frozen=True, eq=False)
class Listed:
    name: str
    run: Run

    @property
    def changes(self) -> str:
        """The settings that are not the defaults, in words."""
        changed = self.run.settings.changed().items()
        words = [setting_text(name, value) for name, value in changed if name != "method"]
        return "; ".join(["Stopped early"] * self.run.stopped + words)


def listed_runs(project: Project) -> list[Listed]:
    """Oldest first. A run keeps its number for as long as the project keeps the run."""
    numbers: dict[Run, int] = project.memo.get("compare-numbers", {})
    for run in project.runs:
        numbers.setdefault(run, max(numbers.values(), default=0) + 1)
    project.memo["compare-numbers"] = numbers = {
        r: n for r, n in numbers.items() if r in project.runs
    }
    baselines = project.memo.get(_BASELINES, {})
    listed = []
    for run, number in numbers.items():
        listed.append(Listed(f"{number}. {run.settings.definition.title}", run))
        if baselines.get(run):
            listed.append(Listed(f"{number}. {SAME_LABELS}", baselines[run]))
    return listed


def train_baselines(project: Project) -> Job | None:
    """Start on any that are missing. Returns the job while it is under way."""
    job = project.jobs.get(_BASELINES)
    if job and not job.done:
        return job
    learners = [run for run in project.runs if run.settings.definition.learns_edges]
    known = project.memo.get(_BASELINES, {})
    baselines = project.memo[_BASELINES] = {run: known[run] for run in learners if run in known}
    missing = [run for run in learners if run not in baselines]
    if not missing or (job and job.error):
        return None

    def work() -> Generator[None, None, None]:
        from gcnviz.training.train import Training  # The page can draw before torch loads.

        for run in missing:
            training = Training(run.graph, run.labels, same_label_settings(run.settings))
            for _ in training:
                yield
            baselines[run] = training.run()

    return project.start(_BASELINES, work)


def untried_methods(project: Project) -> list[str]:
    """Those with no run on the present labels and settings."""

    def tried(method: str) -> bool:
        request = Request(project.graph, project.labels, replace(project.settings, method=method))
        return any(not run.stopped and not request.differences(run) for run in project.runs)

    return [method for method in METHODS if not tried(method)]
