from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import Settings
from gcnviz.experiments.sweep import Contender, Sweep
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.ui.compare import sweeps
from gcnviz.ui.compare.runs import listed_runs
from gcnviz.ui.compare.state import state_of
from tests.ui.pages import drawn, new_project, settled, text_of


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
    sweeps.begin(project, sweep)
    assert "this page takes" in sweeps.refusal(sweep)
    assert project.jobs.find(sweeps.JOB) is None


def test_more_seeds_keep_the_runs_that_have_finished(planted):
    project = project_of(planted())
    sweeps.begin(project, Sweep(project.graph, (Contender("lp"),), runs=2))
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
        sweeps.begin(project, Sweep(project.graph, (Contender(method),), runs=1))
        assert project.jobs.find(sweeps.JOB).wait(60)
    assert [each.number for each in state_of(project).sweeps] == [1, 2]
    assert state_of(project).shown == 1


def test_a_sweep_on_explores_settings_shows_them_on_its_cards_and_in_its_csv(planted):
    project = project_of(planted())
    project.configure(edges_added=0.5, epochs=3, tau=2)
    state = state_of(project)
    state.visited, state.tuned, state.seeds = True, True, 1
    state.methods, state.budgets = ["lp", "gcn"], [2]
    drawn(project, "compare").button("sweep").click().run()
    card = "With 2 labels per class, 50% random edges added (Epochs: 3)</small>"
    assert card in text_of(settled(project, "compare"))
    table = state.sweeps[0].results.table()
    assert table[["edges_added", "epochs"]].to_numpy().tolist() == [[0.5, 3]] * 2
    assert "tau" not in table


def test_the_buttons_that_train_name_the_damage_left_over(planted):
    project = with_lds_runs(planted(), 0)
    project.configure(edges_added=0.5)
    assert "Random edges added" in text_of(drawn(project, "compare"))


def test_runs_are_named_by_their_settings_and_marked_if_stopped(planted):
    project = project_of(planted())
    run = gcnviz.train(project.graph, epochs=2, progress=False)
    project.add_run(run)
    project.add_run(replace(run, settings=replace(run.settings, hidden=4), stopped=True))
    assert [each.name for each in listed_runs(project)] == [
        "1. GCN · Epochs: 2",
        "2. GCN · Stopped early · Hidden units: 4 · Epochs: 2",
    ]


def test_sweeps_are_named_by_all_that_they_vary_and_marked_if_stopped(planted):
    project = project_of(planted())
    sweep = Sweep(project.graph, (Contender("gcn"),), (5, 1), runs=30, edges_added=(0, 1))
    sweeps.begin(project, replace(sweep, settings=Settings(hidden=4)))
    (entry,) = state_of(project).sweeps
    sweeps.stop(project, entry)
    assert sweeps.job_of(project, entry).wait(60)
    assert sweeps.title_of(project, entry) == (
        "1. GCN · 1/5 per class · 0/100% added · Hidden units: 4 · 30 seeds · stopped"
    )


def test_visitors_share_the_opening_sweep_and_one_cannot_stop_it_for_another():
    projects = [new_project(shared.catalogue_graph("karate"), "karate") for _ in range(2)]
    for project in projects:
        drawn(project, "compare")
    (one,), (other,) = (state_of(project).sweeps for project in projects)
    assert one.results is other.results
    assert not any(project.jobs.find(sweeps.JOB) for project in projects)
    sweeps.stop(projects[0], one)
    assert sweeps.job_of(projects[1], other).wait(120)
    assert not other.results.unfinished

    sweeps.extend(projects[1], other, 6)
    projects[1].jobs.stop_all()
    newcomer = new_project(shared.catalogue_graph("karate"), "karate")
    assert "Finished 20 of 20 runs" in text_of(drawn(newcomer, "compare"))
