import socket
import sys
from concurrent.futures import BrokenExecutor, Future
from dataclasses import replace

import pytest

from gcnviz import InputError
from gcnviz.core.labels import default_labels
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import Settings
from gcnviz.experiments import pools
from gcnviz.experiments.results import Results
from gcnviz.experiments.running import run_sweep
from gcnviz.experiments.sweep import Contender, Sweep

ENDLESS = Settings(method="lds", rounds=30, updates=100)


@pytest.fixture
def sweep(planted):
    settings = Settings(epochs=10, rounds=1, updates=2, samples=2)
    methods = tuple(map(Contender, METHODS))
    return Sweep(planted(), methods, (1, 3), (0.5,), runs=2, settings=settings)


def outcomes(sweep, pool):
    *_, results = run_sweep(Results(sweep), pool)
    return {cell: replace(each, seconds=None) for cell, each in results.outcomes.items()}


@pytest.fixture
def expected(sweep):
    with pools.in_thread(sweep.graph) as pool:
        found = outcomes(sweep, pool)
    assert len({each.test_accuracy for each in found.values()}) > 5
    return found


def local_cluster(workers):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
    )


def test_leaving_a_thread_pool_stops_the_run_under_way(sweep):
    with pools.in_thread(sweep.graph) as pool:
        future = pool.submit(default_labels(sweep.graph, 0), ENDLESS)
    assert future.result() is None


def test_spawned_workers_give_the_same_results_and_stop(sweep, expected):
    with pools.in_processes(sweep.graph, workers=1) as pool:
        assert outcomes(sweep, pool) == expected
        future = pool.submit(default_labels(sweep.graph, 0), ENDLESS)
    assert future.result() is None


def test_dask_gives_the_same_results_from_one_copy_of_the_graph(sweep, expected):
    with (
        local_cluster(1) as cluster,
        cluster.get_client() as client,
        pools.on_cluster(sweep.graph, cluster.scheduler_address) as pool,
    ):
        assert outcomes(sweep, pool) == expected
        assert sum(str(key).startswith("Graph") for key in client.who_has()) == 1


def test_a_cluster_with_no_workers_is_refused(sweep):
    with (
        local_cluster(0) as cluster,
        pytest.raises(InputError, match="has no workers"),
        pools.on_cluster(sweep.graph, cluster.scheduler_address),
    ):
        pass


def test_an_unreachable_scheduler_is_named(sweep, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(pools, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        with (
            pytest.raises(InputError, match=f"cannot reach .*{address}"),
            pools.on_cluster(sweep.graph, address),
        ):
            pass


def test_missing_dask_says_what_to_install(sweep, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with (
        pytest.raises(InputError, match="pip install distributed"),
        pools.on_cluster(sweep.graph, ""),
    ):
        pass


def test_a_run_that_crashes_does_not_end_the_sweep(sweep):
    def submit(labels, settings):
        future = Future()
        future.set_exception(MemoryError())
        return future

    found = outcomes(sweep, pools.Pool(submit, 2))
    assert len(found) == len(sweep.cells)
    assert all("MemoryError" in each.error for each in found.values())


def test_losing_the_workers_ends_the_sweep_and_blames_no_cell(sweep):
    def submit(labels, settings):
        future = Future()
        future.cancel()
        future.set_running_or_notify_cancel()
        return future

    results = Results(sweep)
    with pytest.raises(BrokenExecutor):
        list(run_sweep(results, pools.Pool(submit, 1)))
    assert not results.outcomes
