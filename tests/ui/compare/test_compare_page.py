from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from streamlit.testing.v1 import AppTest

import gcnviz
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels
from gcnviz.core.paths import ROOT
from gcnviz.experiments.sweep import Contender, Sweep
from gcnviz.projects.project import Project
from gcnviz.ui.compare import form, sweeps
from gcnviz.ui.compare.runs import listed_runs, train_baselines
from gcnviz.ui.session import workspace


def project_of(graph):
    return Project(graph, default_labels(graph, 0))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"classes": (), "truth": np.full(90, UNKNOWN)}, "nothing to score"),
        ({"adjacency": sp.csr_array((90, 90), dtype=np.float32)}, "With 5 labels per class"),
        ({"truth": np.where(np.arange(90) < 3, np.arange(90), UNKNOWN)}, "With 1 label per class"),
    ],
    ids=["no classes", "no edges", "three known nodes"],
)
def test_the_page_draws_for_unusual_graphs(planted, monkeypatch, changes, words):
    project = project_of(replace(planted(), **changes))
    monkeypatch.setattr(workspace, "current_project", lambda: project)
    monkeypatch.setattr(form, "graph_picker", lambda: None)
    monkeypatch.setattr(sweeps, "resume", lambda project, entry: None)
    app = AppTest.from_file(str(ROOT / "pages/views/compare.py"), default_timeout=60).run()
    assert not app.exception
    assert any(words in each.proto.body for each in app.get("html"))


@pytest.mark.parametrize(("method", "budgets"), [("lp", 21), ("lds", 3)])
def test_a_sweep_too_large_for_a_shared_server_never_starts(planted, method, budgets):
    project = project_of(planted())
    sweep = Sweep(project.graph, (Contender(method),), tuple(range(1, budgets + 1)), runs=30)
    sweeps.begin(project, sweep, "large")
    assert "this page takes" in sweeps.refusal(sweep)
    assert not project.jobs


def test_more_seeds_keep_the_runs_that_have_finished(planted):
    project = project_of(planted())
    sweeps.begin(project, Sweep(project.graph, (Contender("lp"),), runs=2), "small")
    (entry,) = sweeps.entries(project)
    assert entry.job.wait(60)
    before = entry.results.outcomes.copy()
    sweeps.extend(project, entry, 3)
    assert entry.job.wait(60)
    assert len(entry.results.outcomes) == 3
    assert [entry.results.outcomes[cell] is each for cell, each in before.items()] == [True] * 2


def test_an_lds_run_is_listed_beside_the_gcn_on_its_labels(planted):
    project = project_of(planted())
    project.add_run(
        gcnviz.train(project.graph, "lds", validation=30, rounds=1, updates=1, progress=False)
    )
    assert train_baselines(project).wait(60)
    lds, gcn = listed_runs(project)
    assert gcn.name == "1. GCN, same labels"
    assert gcn.run.labels_fitted == lds.run.labels_fitted > len(lds.run.labels.train)
    assert train_baselines(project) is None


def test_asking_again_for_a_sweep_shows_the_one_already_made(planted):
    project = project_of(planted())
    for method in ("lp", "mlp", "lp"):
        sweeps.begin(project, Sweep(project.graph, (Contender(method),), runs=1), method)
        assert project.jobs["sweep"].wait(60)
    assert [each.title for each in sweeps.entries(project)] == ["lp", "mlp"]
    assert project.memo[sweeps.SHOWN] == 1
