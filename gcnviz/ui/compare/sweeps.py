"""A visitor's sweeps: starting, resuming and extending them."""

from functools import partial
from statistics import median_low

from gcnviz.core.graph import Graph
from gcnviz.core.methods import METHODS
from gcnviz.experiments.results import Results
from gcnviz.experiments.running import sweeping
from gcnviz.experiments.sweep import Sweep
from gcnviz.projects.jobs import Job, Jobs
from gcnviz.projects.project import Project
from gcnviz.projects.shared import CACHE
from gcnviz.ui.compare.state import Entry, state_of
from gcnviz.ui.panels.common_work import common_jobs

JOB = "sweep"
MOST_SEEDS = 30
_MOST_RUNS, _MOST_LEARNER_RUNS = 600, 60
_MOST_SWEEPS = 8
_BUDGETS = (1, 2, 5, 10, 20, 50)


def jobs_of(project: Project, entry: Entry) -> Jobs:
    return entry.common or project.jobs


def job_of(project: Project, entry: Entry) -> Job[None] | None:
    job = jobs_of(project, entry).find(JOB)
    return job if job and job.inputs is entry.results else None


def title_of(project: Project, entry: Entry) -> str:
    job = job_of(project, entry)
    stopped = entry.results.unfinished and (job is None or job.done)
    parts = entry.preset, entry.results.sweep.title, "stopped" if stopped else ""
    return f"{entry.number}. {' · '.join(filter(None, parts))}"


def budgets_for(graph: Graph) -> list[int]:
    """Labels per class that leave half to test on, in most of the classes."""
    typical = median_low([*graph.class_counts().values()] or [0])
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


def begin(project: Project, sweep: Sweep, preset: str = "", note: str = "") -> None:
    """Show this sweep, and train what it lacks in place of any other that is running."""
    if refusal(sweep):
        return
    entry = _show(project, sweep, preset, note)
    job = job_of(project, entry)
    if entry.results.unfinished and (job is None or job.done):
        resume(project, entry)


def begin_for_all(project: Project, sweep: Sweep) -> None:
    """Like `begin`, but on a graph that visitors have in common it is trained only once."""
    jobs = common_jobs(project, sweep.graph, sweep.title)
    if jobs is None:
        begin(project, sweep)
        return
    entry = _show(project, sweep)
    entry.results = results = CACHE.get(("sweep", jobs), lambda: Results(sweep))
    entry.common = jobs
    jobs.request(JOB, partial(sweeping, results), inputs=results)


def stop(project: Project, entry: Entry) -> None:
    if entry.common:
        _leave_common(entry)
    elif job := job_of(project, entry):
        job.stop()


def resume(project: Project, entry: Entry) -> None:
    _leave_common(entry)
    project.jobs.start(JOB, partial(sweeping, entry.results), inputs=entry.results)


def extend(project: Project, entry: Entry, runs: int) -> None:
    """Go on to this many seeds."""
    longer = entry.results.with_runs(runs)
    if runs <= MOST_SEEDS and not refusal(longer.sweep):
        entry.results = longer
        resume(project, entry)


def _show(project: Project, sweep: Sweep, preset: str = "", note: str = "") -> Entry:
    state = state_of(project)
    kept = state.sweeps
    entry = next((each for each in kept if each.results.sweep == sweep), None)
    if entry is None:
        entry = Entry(kept[-1].number + 1 if kept else 1, Results(sweep), preset, note)
        kept[:] = [*kept, entry][-_MOST_SWEEPS:]
    state.view, state.shown = "Sweep", entry.number
    return entry


def _leave_common(entry: Entry) -> None:
    """Keep a copy of what has finished. The sweep goes on for the other visitors."""
    if entry.common:
        entry.results, entry.common = entry.results.with_runs(entry.results.sweep.runs), None
