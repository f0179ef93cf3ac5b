"""Training the cells of a sweep that have no outcome yet."""

import logging
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from dataclasses import replace
from functools import partial

from gcnviz.core.cache import BoundedCache
from gcnviz.core.errors import InputError
from gcnviz.experiments.pools import Pool, in_thread
from gcnviz.experiments.results import Results
from gcnviz.experiments.sweep import Cell, Condition, Sweep
from gcnviz.experiments.trial import Outcome

_HEARTBEAT_SECONDS = 0.2

_log = logging.getLogger(__name__)


def run_sweep(results: Results, pool: Pool) -> Generator[Results, None, None]:
    """Fills in `results`, and yields it several times a second. Leave the loop to stop."""
    sweep = results.sweep
    drawn = BoundedCache(most=64)
    waiting = _alike(sweep, results.unfinished)[::-1]
    running: dict[Future[Outcome | None], list[Cell]] = {}
    while waiting or running:
        while waiting and len(running) < pool.width:
            cells = waiting.pop()
            draw = _label_draw(cells[0])
            try:
                labels = drawn.get(draw, partial(sweep.labels_for, draw))
            except InputError as error:
                results.record(cells, Outcome(error=str(error)))
            else:
                running[pool.submit(labels, sweep.settings_for(cells[0]))] = cells
        for future in wait(running, _HEARTBEAT_SECONDS, FIRST_COMPLETED).done:
            if outcome := _outcome_of(future):
                results.record(running[future], outcome)
            del running[future]
        yield results


def sweeping(results: Results) -> Iterator[float]:
    """`run_sweep` one run at a time, yielding the share done."""
    with in_thread(results.sweep.graph) as pool:
        for _ in run_sweep(results, pool):
            yield len(results.outcomes) / len(results.sweep.cells)


def _alike(sweep: Sweep, cells: list[Cell]) -> list[list[Cell]]:
    """Groups cells that one run answers: the MLP is the same whatever the damage."""
    groups: dict[object, list[Cell]] = {}
    for cell in cells:
        key = _label_draw(cell), *sweep.settings_for(cell).in_use().items()
        groups.setdefault(key, []).append(cell)
    return list(groups.values())


def _label_draw(cell: Cell) -> Cell:
    """One cell to stand for all that share its labels, so that they are chosen once."""
    contender = replace(cell.contender, method="gcn", propagation=None, same_labels=False)
    return Cell(Condition(cell.condition.labels_per_class, 1), contender, cell.seed)


def _outcome_of(future: "Future[Outcome | None]") -> Outcome | None:
    try:
        return future.result()
    except (BrokenExecutor, CancelledError) as error:
        raise BrokenExecutor from error  # The workers are gone, so no other run would fare better.
    except Exception as error:
        _log.error("A run failed: %r", error)
        return Outcome(error=f"The run failed unexpectedly ({type(error).__name__}).")
