"""A visitor's sweeps. They live in the project, so Stop and a reload lose nothing."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from gcnviz.core.graph import Graph
from gcnviz.core.methods import METHODS
from gcnviz.experiments.pools import in_thread
from gcnviz.experiments.results import Results
from gcnviz.experiments.running import run_sweep
from gcnviz.experiments.sweep import Sweep
from gcnviz.projects.jobs import Job
from gcnviz.projects.project import Project

VIEW = "compare-view"
SHOWN = "compare-shown"
MOST_SEEDS = 30
_MOST_RUNS, _MOST_LEARNER_RUNS = 600, 60
_MOST_SWEEPS = 8
_BUDGETS = (1, 2, 5, 10, 20, 50)


@dataclass(eq=False)
class Entry:
    number: int
    title: str
    results: Results
    note: str = ""
    job: Job[Results] | None = None
    baseline: str | None = None
    """The name of what the visitor chose to measure the others against."""

    @property
    def is_running(self) -> bool:
        return self.job is not None and not self.job.done


def entries(project: Project) -> list[Entry]:
    """Oldest first."""
    return project.memo.setdefault("compare-sweeps", [])


def budgets_for(graph: Graph) -> list[int]:
    """Labels per class that leave at least half of a typical class to test on."""
    typical = np.median([*graph.class_counts().values()] or [0])
    return [count for count in _BUDGETS if count <= max(typical / 2, 1)]


def refusal(sweep: Sweep) -> str | None:
    """Why a shared server should not take this on, if it should not."""
    learners = sum(METHODS[cell.contender.method].learns_edges for cell in sweep.cells)
    for count, most, kind in (
        (len(sweep.cells), _MOST_RUNS, "runs"),
        (learners, _MOST_LEARNER_RUNS, "runs of LDS"),
    ):
        if count > most:
            return f"That is {count:,} {kind}; this page takes {most}. Use gcnviz compare."
    return None


def begin(project: Project, sweep: Sweep, title: str, note: str = "") -> None:
    """Show this sweep, and train what it lacks in place of any other that is running."""
    if refusal(sweep):
        return
    kept = entries(project)
    entry = next((each for each in kept if each.results.sweep == sweep), None)
    if entry is None:
        entry = Entry(kept[-1].number + 1 if kept else 1, title, Results(sweep), note)
        kept[:] = [*kept, entry][-_MOST_SWEEPS:]
    project.memo[SHOWN] = entry.number
    if entry.results.unfinished and not entry.is_running:
        resume(project, entry)


def resume(project: Project, entry: Entry) -> None:
    results = entry.results

    def work() -> Generator[Results, None, None]:
        with in_thread(results.sweep.graph) as pool:
            yield from run_sweep(results, pool)

    entry.job = project.start("sweep", work)


def extend(project: Project, entry: Entry, runs: int) -> None:
    """Go on to this many seeds."""
    longer = entry.results.with_runs(runs)
    if runs <= MOST_SEEDS and not refusal(longer.sweep):
        entry.results = longer
        resume(project, entry)
