"""A sweep from plain choices, for `gcnviz.compare` and the command of that name alike."""

import sys
import warnings
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from gcnviz.core.arguments import one_of, whole_number, wrong
from gcnviz.core.cores import usable_cores
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import SPECS, Settings, unread_notes
from gcnviz.experiments import defaults, pools, report, running
from gcnviz.experiments.presets import PRESETS, published_note
from gcnviz.experiments.results import Results
from gcnviz.experiments.summary_table import summary_table
from gcnviz.experiments.sweep import AXES, SELECTIONS, Condition, Contender, Sweep

_RUNS_A_WORKER = 15


def compare(
    graph: Graph,
    methods: str | Iterable[str] | None = None,
    *,
    preset: str | None = None,
    labels_per_class: int | Iterable[int] | None = None,
    edges_kept: float | Iterable[float] | None = None,
    edges_added: float | Iterable[float] | None = None,
    select: str | Iterable[str] | None = None,
    validation: int | None = None,
    runs: int = defaults.RUNS,
    workers: int | None = None,
    scheduler: str | None = None,
    by_seed: bool = False,
    progress: bool = True,
    **settings: Any,
) -> pd.DataFrame:
    """Train methods on the same labels and seeds; one row for each under each condition.

    The choices are the flags of `gcnviz compare`, and each list may be a single value. With
    `by_seed`, there is a row for each run. The table's `attrs` hold the `verdicts` and `notes`.
    """
    if unknown := settings.keys() - (SPECS.keys() - set(AXES)):
        known = ", ".join(["methods", *(name for name in SPECS if name != "method")])
        raise InputError(f"compare has no setting {min(unknown)!r}; choose from {known}")
    for name, value in (("by_seed", by_seed), ("progress", progress)):
        if not isinstance(value, bool):
            raise wrong(name, "True or False", value)
    sweep = planned(
        graph,
        Settings(**settings),
        methods=methods,
        preset=preset,
        labels_per_class=labels_per_class,
        edges_kept=edges_kept,
        edges_added=edges_added,
        select=select,
        validation=validation,
        runs=runs,
    )
    notes = unread_notes([each.method for each in sweep.contenders], settings)
    for note in notes:
        warnings.warn(note, stacklevel=2)
    if workers is None and hasattr(sys.modules["__main__"], "__file__"):
        workers = 1  # Each worker would run the caller's script again, unless that guards itself.
    results = Results(sweep)
    fill(results, workers, scheduler, progress)
    if preset and (note := published_note(one_of("preset", preset, PRESETS), graph)):
        notes.append(note)
    table = results.table() if by_seed else summary_table(results)
    verdicts = [verdict(results, each) for each in sweep.conditions]
    table.attrs = {"verdicts": verdicts, "notes": [*notes, report.key_to_table(results)]}
    return table


def planned(
    graph: Graph,
    settings: Settings,
    *,
    methods: Any,
    preset: str | None,
    labels_per_class: Any,
    edges_kept: Any,
    edges_added: Any,
    select: Any,
    validation: int | None,
    runs: int,
) -> Sweep:
    """None stands for a choice that was left out."""
    if not isinstance(graph, Graph):
        raise wrong("graph", "a graph, such as gcnviz.load returns", graph)
    names = _listed("methods", methods, defaults.METHODS)
    contenders = tuple(Contender(one_of("each method", each, METHODS)) for each in names)
    usual_shares: tuple[float, ...] = (1.0,)
    if preset is not None:
        if methods is not None:
            raise InputError("give methods or a preset, not both")
        chosen = PRESETS[one_of("preset", preset, PRESETS)]
        contenders, usual_shares = chosen.methods, chosen.edges_kept
    ways = tuple(one_of("select", each, SELECTIONS) for each in _listed("select", select, ()))
    budgets = _listed(
        "labels_per_class", labels_per_class, [defaults.PER_CLASS_TO_SELECT] if ways else []
    )
    kept = _listed("edges_kept", edges_kept, usual_shares)
    added = _listed("edges_added", edges_added, [0.0])
    return Sweep(
        graph,
        contenders,
        labels_per_class=tuple(whole_number("labels_per_class", each) for each in budgets),
        edges_kept=tuple(Settings(edges_kept=each).edges_kept for each in kept),
        edges_added=tuple(Settings(edges_added=each).edges_added for each in added),
        select=ways,
        runs=whole_number("runs", runs),
        settings=settings,
        validation=None if validation is None else whole_number("validation", validation, 0),
    )


def fill(results: Results, workers: int | None, scheduler: str | None, progress: bool) -> None:
    """Train every cell. However that ends, `results` keeps those that finished."""
    sweep = results.sweep
    try:
        with (
            _pool(sweep, workers, scheduler) as pool,
            tqdm(total=len(sweep.cells), unit="run", disable=not progress) as bar,
        ):
            for _ in running.run_sweep(results, pool):
                if fresh := len(results.outcomes) - bar.n:
                    bar.update(fresh)
    except BrokenExecutor:
        raise InputError("the workers were lost: a process died, or the cluster closed") from None
    errors = [each.error for each in results.outcomes.values()]
    if all(errors):
        raise InputError(f"no run succeeded: {errors[0]}")


def verdict(results: Results, condition: Condition) -> str:
    """The condition, and which contender is best under it."""
    title = f"With {results.sweep.describe(condition)}"
    answer = report.answer(results.rows(condition))
    return f"{title}: {answer.headline}. {answer.detail}" if answer else title


def _listed(name: str, given: object, default: Iterable[Any]) -> list[Any]:
    """Text is read as the flag reads it."""
    if given is None:
        return [*default]
    if isinstance(given, str):
        return given.strip(", ").split(",")
    if isinstance(given, np.ndarray):
        given = given.tolist()
    if not (values := [*given] if isinstance(given, Iterable) else [given]):
        raise InputError(f"{name} is empty; give at least one, or leave it out")
    return values


def _pool(
    sweep: Sweep, workers: int | None, scheduler: str | None
) -> AbstractContextManager[pools.Pool]:
    count = _workers_worth_starting(sweep) if workers is None else whole_number("workers", workers)
    if scheduler is not None:
        if not isinstance(scheduler, str):
            raise wrong("scheduler", "the address of a Dask scheduler", scheduler)
        return pools.on_cluster(sweep.graph, scheduler)
    count = min(count, len(sweep.cells))
    return pools.in_processes(sweep.graph, count) if count > 1 else pools.in_thread(sweep.graph)


def _workers_worth_starting(sweep: Sweep) -> int:
    """Each loads PyTorch and a copy of the graph, which takes as long as a few short runs."""
    runs = sum(10 if METHODS[cell.contender.method].learns_edges else 1 for cell in sweep.cells)
    return min(usable_cores(), defaults.MOST_WORKERS, runs // _RUNS_A_WORKER)
