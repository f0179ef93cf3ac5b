import subprocess
import sys
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
import scipy.sparse as sp
import torch

import gcnviz
from gcnviz import InputError
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import pick, random_per_class, with_validation
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import Settings
from gcnviz.datasets.catalogue import toys
from gcnviz.training.train import Training

QUICK = {"epochs": 40, "rounds": 2, "updates": 4, "progress": False}
every_method = pytest.mark.parametrize("method", METHODS)


@every_method
@pytest.mark.parametrize("validation", [0, 20])
@pytest.mark.parametrize("missing", [None, "features", "edges"])
def test_scrambling_held_out_classes_changes_no_prediction(planted, method, validation, missing):
    graph = planted()
    if missing == "features" and METHODS[method].reads_edges:
        graph = replace(graph, features=graph.features[:, :0])
    if missing == "edges":
        graph = replace(graph, adjacency=sp.csr_array((90, 90), dtype=np.float32))
    labels = with_validation(graph, random_per_class(graph, 4, 0), validation, 0)
    others = np.random.default_rng(0).choice(["a new class", *graph.classes], len(labels.test))
    scrambled = graph.with_classes(dict(zip(graph.ids[labels.test], others, strict=True)))
    first, second = (
        gcnviz.train(each, method, labels=labels, device="cpu", **QUICK)
        for each in (graph, scrambled)
    )
    np.testing.assert_array_equal(first.probabilities, second.probabilities)
    assert first.predictions["predicted"].equals(second.predictions["predicted"])
    assert first.test_accuracy != second.test_accuracy


def test_one_seed_gives_one_result_across_processes():
    script = f"""
import hashlib, gcnviz
graph = gcnviz.load("cora")
for method in {list(METHODS)}:
    for seed in (1, 2):
        run = gcnviz.train(graph, method, seed=seed, labels_per_class=5, device="cpu", **{QUICK})
        print(hashlib.sha256(run.probabilities).hexdigest())
"""
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], text=True).split() for _ in range(2)
    )
    assert first == second
    assert len(set(first)) == 2 * len(METHODS)


@every_method
def test_learns_planted_classes_without_touching_global_random_state(planted, device, method):
    before = torch.get_rng_state()
    run = gcnviz.train(planted(), method, labels_per_class=8, device=device.type, progress=False)
    assert run.test_accuracy > 0.75
    assert run.device == device.type
    assert torch.equal(before, torch.get_rng_state())


@pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
@every_method
def test_cuda_agrees_with_the_cpu(planted, method):
    # The two devices draw different random numbers, so only the predictions can be compared.
    on_cpu, on_cuda = (
        gcnviz.train(planted(300), method, device=name).predicted for name in ("cpu", "cuda")
    )
    assert np.mean(on_cpu == on_cuda) > 0.9


def without_some(matrix, rows, columns=False):
    keep = sp.diags_array((np.arange(matrix.shape[0]) >= rows).astype(np.float32))
    thinned = sp.csr_array(keep @ matrix @ keep if columns else keep @ matrix)
    thinned.eliminate_zeros()
    return thinned


AWKWARD = {
    "isolated nodes": lambda g: replace(g, adjacency=without_some(g.adjacency, 20, True)),
    "empty feature rows": lambda g: replace(g, features=without_some(g.features, 20)),
    "no edges": lambda g: replace(g, adjacency=without_some(g.adjacency, 90, True)),
    "both": lambda g: AWKWARD["isolated nodes"](AWKWARD["empty feature rows"](g)),
}


@every_method
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_graphs_give_finite_results(planted, method, case):
    graph = AWKWARD[case](planted())
    run = gcnviz.train(graph, method, labels=pick(graph, np.arange(10, 40)), **QUICK)
    assert np.isfinite(run.probabilities).all()
    assert np.isfinite(run.history["train_accuracy"]).all()
    assert run.test_accuracy > 0.45


@every_method
def test_one_labelled_class_is_all_that_is_predicted(planted, method):
    graph = planted()
    run = gcnviz.train(graph, method, labels=pick(graph, [1, 4, 7, 10]), **QUICK)
    assert set(run.predicted) - {UNKNOWN} == {1}
    assert "Only one class" in " ".join(run.task.notes)


@every_method
def test_no_labels_is_a_plain_message(planted, method):
    graph = planted()
    with pytest.raises(InputError, match="No node is labelled"):
        gcnviz.train(graph, method, labels=pick(graph, []))


def test_fit_validation_fits_exactly_the_labels_that_lds_fits(planted):
    options = {"labels_per_class": 3, "validation": 21, "seed": 5, **QUICK}
    lds = gcnviz.train(planted(), "lds", **options)
    equal = gcnviz.train(planted(), "gcn", fit_validation=True, **options)
    assert set(equal.task.train.nodes) == {*lds.task.train.nodes, *lds.task.outer.nodes}
    assert (equal.labels_fitted, equal.labels_stopping) == (20, 10)
    assert (lds.labels_fitted, lds.labels_stopping) == (20, 10)


@every_method
def test_the_unit_of_the_weights_changes_no_prediction(planted, method):
    for graph, factor in ((planted(weighted=True), 2.0**-7), (planted(), 3e38)):
        scaled = replace(graph, adjacency=graph.adjacency * np.float32(factor))
        first, second = (gcnviz.train(each, method, **QUICK) for each in (graph, scaled))
        np.testing.assert_array_equal(first.probabilities, second.probabilities)


def test_a_class_that_is_never_found_is_noted_once(planted):
    graph = planted()
    notes = gcnviz.train(graph, labels=pick(graph, [0, 1, 3, 4]), **QUICK).notes
    assert sum("'class 2' is never predicted" in note for note in notes) == 1


def test_leaving_the_loop_stops_and_keeps_the_steps_so_far(planted):
    graph = planted()
    running = Training(graph, random_per_class(graph, 3, 0), Settings())
    list(islice(running, 7))
    run = running.run()
    assert (run.stopped, run.steps, run.kept_step) == (True, 7, 7)


def test_replay_is_thinned_to_its_budget_and_keeps_both_ends(planted):
    steps = [frame.step for frame in gcnviz.train(planted(), epochs=450).frames]
    assert 200 <= len(steps) <= 400
    assert (steps[0], steps[-1]) == (1, 450)


def test_a_network_too_large_for_memory_is_refused_before_it_starts():
    ring = toys.ring(30_000).graph
    graph = replace(ring, features=ring.adjacency)
    with pytest.raises(InputError, match=r"would need about 4\.\d GB"):
        gcnviz.train(graph, propagation="chebyshev3", layers=9, hidden=256)


def test_running_out_of_gpu_memory_is_a_plain_message(planted, monkeypatch):
    def exhausted(*_):
        raise torch.cuda.OutOfMemoryError

    monkeypatch.setitem(METHODS, "gcn", replace(METHODS["gcn"], trainer=exhausted))
    with pytest.raises(InputError, match="GPU ran out of memory"):
        gcnviz.train(planted())
