from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels
from gcnviz.core.methods import METHODS
from gcnviz.experiments.sweep import Contender, Sweep
from gcnviz.projects.project import Project
from gcnviz.ui.compare import sweeps
from gcnviz.ui.compare.state import state_of
from tests.ui.pages import drawn, settled, text_of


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
def test_the_page_draws_for_unusual_graphs(planted, changes, words):
    project = project_of(replace(planted(), **changes))
    assert words in text_of(drawn(project, "compare"))
    project.jobs.stop_all()


@pytest.mark.parametrize(("method", "budgets"), [("lp", 21), ("lds", 3)])
def test_a_sweep_too_large_for_a_shared_server_never_starts(planted, method, budgets):
    project = project_of(planted())
    sweep = Sweep(project.graph, (Contender(method),), tuple(range(1, budgets + 1)), runs=30)
    sweeps.begin(project, sweep, "large")
    assert "this page takes" in sweeps.refusal(sweep)
    assert project.jobs.find(sweeps.JOB) is None


def test_more_seeds_keep_the_runs_that_have_finished(planted):
    project = project_of(planted())
    sweeps.begin(project, Sweep(project.graph, (Contender("lp"),), runs=2), "small")
    (entry,) = state_of(project).sweeps
    assert sweeps.job_of(project, entry).wait(60)
    before = entry.results.outcomes.copy()
    sweeps.extend(project, entry, 3)
    assert sweeps.job_of(project, entry).wait(60)
    assert len(entry.results.outcomes) == 3
    assert [entry.results.outcomes[cell] is each for cell, each in before.items()] == [True] * 2


def with_lds_runs(graph, count):
    project = project_of(graph)
    state_of(project).view, state_of(project).visited = "Runs so far", True
    for seed in range(count):
        short = {"validation": 30, "rounds": 1, "updates": 1, "seed": seed, "progress": False}
        project.add_run(gcnviz.train(graph, "lds", **short))
    return project


def test_an_lds_run_is_listed_beside_the_gcn_on_its_labels(planted):
    project = with_lds_runs(planted(), 1)
    assert "1. GCN, same labels" in text_of(settled(project, "compare"))
    gcn = project.jobs.find("baseline", project.run).result
    assert gcn.labels_fitted == project.run.labels_fitted > len(gcn.labels.train)


def test_a_failed_baseline_blocks_no_other_and_can_be_tried_again(planted, monkeypatch):
    project, gcn = with_lds_runs(planted(), 2), METHODS["gcn"]

    def fails_on_the_first_seed(task, settings, device):
        if settings.seed == 0:
            raise InputError("No room.")
        return gcn.load_trainer()(task, settings, device)

    monkeypatch.setitem(METHODS, "gcn", replace(gcn, trainer=fails_on_the_first_seed))
    app = settled(project, "compare")
    assert "No room." in text_of(app) and "2. GCN, same labels" in text_of(app)
    monkeypatch.setitem(METHODS, "gcn", gcn)
    next(each for each in app.button if each.label == "Try again").click().run()
    assert "1. GCN, same labels" in text_of(settled(project, "compare"))


def test_asking_again_for_a_sweep_shows_the_one_already_made(planted):
    project = project_of(planted())
    for method in ("lp", "mlp", "lp"):
        sweeps.begin(project, Sweep(project.graph, (Contender(method),), runs=1), method)
        assert project.jobs.find(sweeps.JOB).wait(60)
    assert [each.title for each in state_of(project).sweeps] == ["lp", "mlp"]
    assert state_of(project).shown == 1
