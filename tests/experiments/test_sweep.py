from dataclasses import replace

import numpy as np
import pytest

import gcnviz
from gcnviz import InputError
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import Settings
from gcnviz.experiments.pools import Pool, in_thread
from gcnviz.experiments.presets import PRESETS, published_note
from gcnviz.experiments.results import Results
from gcnviz.experiments.running import run_sweep
from gcnviz.experiments.sweep import SELECTIONS, Cell, Condition, Contender, Sweep
from gcnviz.training.prepare import prepare

QUICK = {"epochs": 10, "rounds": 1, "updates": 2, "samples": 2}


def sweep_of(graph, methods, runs=2, **options):
    return Sweep(
        graph, tuple(map(Contender, methods)), runs=runs, settings=Settings(**QUICK), **options
    )


def finished(sweep):
    with in_thread(sweep.graph) as pool:
        *_, results = run_sweep(Results(sweep), pool)
    return results


def counting(pool, submitted):
    def submit(labels, settings):
        submitted.append(settings)
        return pool.submit(labels, settings)

    return Pool(submit, pool.width)


@pytest.mark.parametrize(("budgets", "validation"), [((), None), ((3,), 30)])
def test_every_cell_equals_a_single_run(planted, budgets, validation):
    graph = planted()
    options = {"labels_per_class": budgets, "validation": validation, "edges_kept": (0.5,)}
    results = finished(sweep_of(graph, METHODS, **options))
    assert not results.unfinished
    for cell, outcome in results.outcomes.items():
        run = gcnviz.train(
            graph,
            cell.contender.method,
            labels_per_class=cell.condition.labels_per_class,
            validation=validation,
            fit_validation=cell.contender.same_labels,
            edges_kept=0.5,
            seed=cell.seed,
            progress=False,
            **QUICK,
        )
        assert outcome.test_accuracy == run.test_accuracy
        assert outcome.labels_fitted == run.labels_fitted
        assert outcome.labels_stopping == run.labels_stopping


def test_a_seed_draws_the_same_labels_and_damage_for_every_method(planted):
    sweep = sweep_of(planted(), ["lp", "gcn", "lds"], labels_per_class=(3,), edges_kept=(0.5,))
    drawn = {}
    for cell in sweep.cells:
        labels = sweep.labels_for(cell)
        edges = prepare(sweep.graph, labels, sweep.settings_for(cell)).adjacency.toarray()
        drawn.setdefault(cell.seed, set()).add((labels, edges.tobytes()))
    (first,), (second,) = drawn.values()
    assert first[0] != second[0] and first[1] != second[1]


@pytest.mark.parametrize(("validation", "name"), [(None, "GCN"), (30, "GCN, same labels")])
def test_lds_brings_the_gcn_that_fits_its_labels(planted, validation, name):
    sweep = sweep_of(planted(), ["lds"], runs=1, labels_per_class=(3,), validation=validation)
    (row,) = finished(sweep).summary()
    beside = row["same_label_gcn"]
    assert beside["name"] == row["difference"]["from"] == name
    assert beside["labels_fitted"] == row["labels_fitted"] == 9 + (validation or 0) // 2
    assert row["difference"]["mean"] == row["test_accuracy"] - beside["test_accuracy"]


@pytest.mark.parametrize("source", ["cora", "wine", "karate"])
def test_random_and_suggested_labels_share_their_count_and_their_test_nodes(source):
    graph = gcnviz.load(source)
    sweep = sweep_of(graph, ["gcn"], 1, labels_per_class=(2,), select=SELECTIONS, validation=4)
    random, suggested = map(sweep.labels_for, sweep.cells)
    assert set(np.bincount(graph.truth[random.train])) == {2}
    assert len(suggested.train) == len(random.train) and suggested != random
    assert len(suggested.validation) == len(random.validation) == 4
    assert np.array_equal(random.test, suggested.test)
    assert graph.node_count / 3 < len(random.test) <= graph.node_count / 2


def test_suggestions_do_not_depend_on_hidden_classes():
    graph = gcnviz.load("cora")
    shuffled = replace(graph, truth=np.random.default_rng(0).permutation(graph.truth))
    cell = Cell(Condition(2, 1), Contender("gcn", "suggested"), 0)
    chosen = [
        sweep_of(each, ["gcn"], labels_per_class=(2,), select=SELECTIONS).labels_for(cell)
        for each in (graph, shuffled)
    ]
    assert chosen[0] == chosen[1]


def test_a_failing_cell_is_reported_in_its_row_and_the_rest_go_on(planted):
    rows = finished(sweep_of(planted(), ["lds", "lp"], 1, labels_per_class=(1, 2))).summary()
    failed, *others = rows
    assert "needs two labels" in failed["error"]
    assert (failed["test_accuracy"], failed["runs"]) == (None, 0)
    assert [(row["error"], row["runs"]) for row in others] == [(None, 1)] * 3


def test_labels_that_cannot_be_drawn_fail_only_their_own_row(planted):
    sweep = sweep_of(planted(), ["lp"], 1, labels_per_class=(1, 29), validation=10)
    fine, failed = finished(sweep).summary()
    assert fine["error"] is None and "validation must be" in failed["error"]


def test_a_stopped_sweep_goes_on_without_repeating_a_run(planted):
    sweep = sweep_of(planted(), ["mlp", "gcn"], edges_kept=(0.5, 1))
    results, submitted = Results(sweep), []
    with in_thread(sweep.graph) as pool:
        next(each for each in run_sweep(results, counting(pool, submitted)) if each.outcomes)
    assert 0 < len(results.unfinished) < len(sweep.cells)
    with in_thread(sweep.graph) as pool:
        list(run_sweep(results, counting(pool, submitted)))
    assert results.summary() == finished(sweep).summary()
    # The MLP reads no edges, so one run serves both shares.
    assert [each.method for each in submitted] == ["mlp", "gcn", "gcn"] * 2


def test_mistakes_are_refused_before_training(planted):
    graph = planted()
    with pytest.raises(InputError, match="edges_kept must be"):
        sweep_of(graph, ["gcn"], edges_kept=(1, 25))
    with pytest.raises(InputError, match="no known classes"):
        sweep_of(replace(graph, classes=(), truth=np.full(90, UNKNOWN)), ["gcn"])


def test_published_figures_appear_only_for_the_very_experiment():
    def published(source, **options):
        sweep = Sweep(gcnviz.load(source), (Contender("lp"),), runs=1, **options)
        return [row["published"] for row in finished(sweep).summary()]

    assert published("citeseer", edges_kept=(0.5, 1)) == [None, pytest.approx(0.453)]
    assert published("citeseer", labels_per_class=(20,)) == [None]
    assert published("cora") == [None]


def test_a_graph_that_only_shares_a_name_gets_no_published_figure(planted):
    assert "97.3%" in published_note("knn-lds", gcnviz.load("wine"))
    assert "97.3%" not in published_note("knn-lds", replace(planted(), name="wine"))


@pytest.mark.parametrize("name", PRESETS)
def test_presets_run(planted, name):
    preset = PRESETS[name]
    sweep = Sweep(planted(), preset.methods, (), preset.edges_kept, (), 1, Settings(**QUICK))
    rows = finished(sweep).summary()
    assert len({row["name"] for row in rows}) == len(preset.methods)
    assert all(row["test_accuracy"] is not None for row in rows)
