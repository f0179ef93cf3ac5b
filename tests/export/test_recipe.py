import json
import shlex
from dataclasses import replace

import numpy as np
import pytest

import gcnviz
from gcnviz.cli import main
from gcnviz.core.labels import hubs_per_class, pick
from gcnviz.core.settings import Settings
from gcnviz.export import saved
from gcnviz.export.recipe import recipe
from gcnviz.export.saved import Saved
from gcnviz.export.tables import csv_bytes, labels_table


@pytest.fixture
def follow(tmp_path, monkeypatch, capsys):
    """Downloads the files that a recipe names, and checks that both forms give the run again."""
    monkeypatch.chdir(tmp_path)

    def followed(run, work, catalogue_graph=None):
        steps = recipe(run, work, catalogue_graph)
        for name in steps.files:
            labels = csv_bytes(labels_table(run.graph, run.labels))
            (tmp_path / name).write_bytes(labels if name == "labels.csv" else saved.to_bytes(work))
        assert main([*shlex.split(steps.command)[1:], "--out", "again", "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["test_accuracy"] == run.test_accuracy
        exec(steps.python, names := {})
        for again in (names["run"], gcnviz.open("again/run.gcnviz").runs[0]):
            assert (again.labels, again.settings.in_use()) == (run.labels, run.settings.in_use())
            np.testing.assert_array_equal(again.probabilities, run.probabilities)
        return steps.command

    return followed


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"method": "lp"}, "--method lp"),
        (
            {"method": "lp", "labels_per_class": 2, "validation": 6, "seed": 3},
            "--method lp --labels-per-class 2 --validation 6 --seed 3",
        ),
        (
            {"labels": {"0": "Mr. Hi", "33": "Officer"}, "epochs": 4, "weight_decay": 1e-5},
            "--method gcn --labels labels.csv --weight-decay 1e-05 --epochs 4",
        ),
    ],
)
def test_a_catalogue_graph_needs_a_file_only_for_labels_that_no_flag_gives(follow, options, flags):
    graph = gcnviz.load("karate")
    run = gcnviz.train(graph, progress=False, **options)
    assert follow(run, Saved.of(run, "karate"), graph) == f"gcnviz train karate {flags}"


def test_a_catalogue_graph_with_edited_classes_comes_from_its_saved_file(follow):
    graph = gcnviz.load("karate")
    run = gcnviz.train(graph, "lp", labels={"0": "Mine", "33": "Officer"}, progress=False)
    assert follow(run, Saved.of(run, "karate"), graph) == "gcnviz train karate.gcnviz --method lp"


def test_ones_own_graph_comes_from_its_saved_file(follow, lds_run):
    work = Saved.of(lds_run)
    work = replace(work, graph=replace(work.graph, name="-rf; $(x) 'y'"))
    assert follow(lds_run, work).startswith("gcnviz train rf-x-y.gcnviz --method lds")


def test_an_out_of_date_run_overrides_the_saved_labels_and_settings(follow, awkward):
    run = gcnviz.train(awkward, labels=hubs_per_class(awkward, 2), epochs=3, progress=False)
    later = Settings(method="mlp", hidden=5, fit_validation=True, seed=4)
    command = follow(run, Saved(awkward, pick(awkward, np.arange(6)), later, (run,)))
    assert "--labels labels.csv" in command and "--no-fit-validation" in command
