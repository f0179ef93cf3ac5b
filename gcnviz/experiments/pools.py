"""Where a sweep trains: a thread, worker processes or a Dask cluster.

Each is a `concurrent.futures` executor that is given the graph once. Leaving its context stops
what is under way, except that a Dask worker finishes the run that it has begun.
"""

import multiprocessing
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from multiprocessing.synchronize import Event

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.core.settings import Settings
from gcnviz.experiments.trial import Outcome, run_trial

CONNECT_SECONDS = 10

Trial = Callable[[Labels, Settings], Outcome | None]
Submit = Callable[[Labels, Settings], Future[Outcome | None]]


@dataclass(frozen=True)
class Pool:
    submit: Submit
    width: int
    """How many runs it can train at once without running short of cores."""


@contextmanager
def in_thread(graph: Graph) -> Iterator[Pool]:
    """One run at a time. It starts at once, and takes one job's share of a shared server."""
    stop = threading.Event()
    trial = partial(run_trial, graph, stopped=stop.is_set)
    with ThreadPoolExecutor(1, "gcnviz-sweep") as executor:
        try:
            yield Pool(_submitting(executor, trial), 1)
        finally:
            stop.set()


@contextmanager
def in_processes(graph: Graph, workers: int) -> Iterator[Pool]:
    # A forked child would inherit OpenMP's and CUDA's state, which neither survives.
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(workers, context, _start_worker, (graph, stop)) as executor:
        try:
            yield Pool(_submitting(executor, _run_in_worker), workers)
        finally:
            stop.set()


@contextmanager
def on_cluster(graph: Graph, address: str) -> Iterator[Pool]:
    """An existing Dask cluster, whose workers have this version of gcnviz installed."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            "--scheduler needs Dask, which is not installed: pip install distributed"
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address!r}: {error}") from None
    with client:
        cores = sum(client.nthreads().values())
        if cores == 0:
            raise InputError(f"the Dask scheduler at {address!r} has no workers")
        try:
            client.run(_check_worker)
        except Exception as error:
            raise InputError(f"the Dask workers cannot import gcnviz: {error}") from None
        (scattered,) = client.scatter([graph], broadcast=True, hash=False)
        executor = client.get_executor(pure=False)
        submit = partial(executor.submit, run_trial, scattered)
        yield Pool(submit, cores)


def _submitting(executor: Executor, trial: Trial) -> Submit:
    return lambda labels, settings: executor.submit(trial, labels, settings)


def _check_worker() -> None:
    """Functions travel by name, so a worker that can call this one has gcnviz."""


_worker_trial: Trial


def _start_worker(graph: Graph, stop: Event) -> None:
    global _worker_trial
    # Ctrl-C reaches every process of the terminal; the parent decides what it means.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _worker_trial = partial(run_trial, graph, stopped=stop.is_set)


def _run_in_worker(labels: Labels, settings: Settings) -> Outcome | None:
    return _worker_trial(labels, settings)
