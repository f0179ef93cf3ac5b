"""A method that is declared in one place works everywhere."""

import json

import numpy as np
import pytest

import gcnviz
from gcnviz.cli import main
from gcnviz.core.methods import METHODS, Division, Method
from gcnviz.core.snapshot import Snapshot
from gcnviz.projects.project import Project
from tests.ui.pages import settled, text_of


def nearest_centre(task, settings, device):
    smoothed = (task.adjacency @ task.features + task.features).toarray()
    members = np.eye(task.class_count)[task.train.classes]
    scores = smoothed @ (smoothed[task.train.nodes].T @ members / members.sum(axis=0)) + 1e-9
    yield Snapshot(1, 1, scores / scores.sum(axis=1, keepdims=True))


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    method = Method(
        "Nearest centre",
        "compares a node with each class's mean.",
        nearest_centre,
        step="pass",
        division=Division.UNUSED,
        trains_itself=True,
    )
    monkeypatch.setitem(METHODS, "centre", method)


def test_it_trains_and_is_saved(planted, tmp_path):
    run = gcnviz.train(planted(), "centre", progress=False)
    assert run.test_accuracy > 0.8
    gcnviz.save(run, tmp_path / "run.gcnviz")
    (opened,) = gcnviz.open(tmp_path / "run.gcnviz").runs
    assert opened.settings.method == "centre"
    assert opened.predictions.equals(run.predictions)


def test_the_commands_take_it(capsys):
    assert main(["train", "cora", "--method", "centre", "--json"]) == 0
    alone = json.loads(capsys.readouterr().out)["test_accuracy"]
    assert main(["compare", "cora", "--methods", "centre,lp", "--runs", "1", "--json"]) == 0
    row = json.loads(capsys.readouterr().out)["rows"][0]
    assert (row["name"], row["test_accuracy"]) == ("Nearest centre", alone)


def test_explore_offers_trains_and_describes_it(planted):
    work = gcnviz.open(planted())
    project = Project(work.graph, work.labels)
    app = settled(project, "explore")
    app.segmented_control("method").set_value("centre").run()
    app = settled(project, "explore")
    assert app.metric[0].label == "Nearest centre: test accuracy"
    assert "from pass 1 of 1" in text_of(app)
    project.selected = 3
    assert "Probabilities" in text_of(settled(project, "explore"))
