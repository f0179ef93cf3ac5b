from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.core.edges import Theta, pair_keys
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels
from gcnviz.core.methods import edge_learners
from gcnviz.core.settings import Settings
from gcnviz.projects.project import Highlight, Project
from gcnviz.training.train import Training
from gcnviz.ui.compare.runs import listed_runs
from gcnviz.ui.edges.page import LINKS, ONE_RUN, EdgesState
from gcnviz.ui.edges.runs import painting
from gcnviz.ui.edges.runs.state import MOST_DRAWN, RunsState, current_view, open_view
from tests.ui.pages import drawn, settled, text_of

VIEWS = ("Side by side", "Difference", "Statistics", "Sample", "Check these edges")
SHORT = {"rounds": 2, "updates": 2, "samples": 2}
NODES = 90


def trained(graph, method="lds", **settings):
    project = Project(
        graph, default_labels(graph, 0), settings=Settings(method, **SHORT | settings)
    )
    project.add_run(Training(graph, project.labels, project.settings).finish())
    return project


def shown(project, view=VIEWS[0]):
    project.state(EdgesState).question, project.state(RunsState).view = ONE_RUN, view
    app = settled(project, "edges")
    assert not [job.error for job in project.jobs.active(float("-inf")) if job.error]
    return text_of(app)


@pytest.mark.parametrize(
    ("changes", "settings", "words"),
    [
        ({}, {"edges_kept": 0.5, "edges_added": 0.5}, "find the random edges"),
        ({}, {"edges_kept": 0}, "find the deleted edges"),
        ({}, {"outer_rate": 0}, "nothing to check"),
        ({"adjacency": sp.csr_array((NODES, NODES), dtype=np.float32)}, {}, "nearest neighbours**"),
        (
            {"features": sp.csr_array((NODES, 0), dtype=np.float32)},
            {"edges_kept": 0.8},
            "Highest θ",
        ),
        (
            {"truth": np.where(np.arange(NODES) < 9, np.arange(NODES) % 3, UNKNOWN)},
            {},
            "cannot be judged",
        ),
        (
            {
                "classes": tuple("abcdefghijklmnopqrstuvwxy"),
                "truth": np.maximum(np.arange(NODES) - 65, 0),
            },
            {},
            "Majority",
        ),
    ],
    ids=[
        "damaged",
        "no edge kept",
        "θ unmoved",
        "no edges",
        "no features",
        "no truth",
        "25 classes",
    ],
)
def test_every_view_draws_for_unusual_graphs(planted, changes, settings, words):
    project = trained(replace(planted(), **changes), **settings)
    project.selected = 3
    assert words in " ".join(shown(project, name) for name in VIEWS)


@pytest.mark.parametrize("method", edge_learners())
def test_the_starting_round_and_a_run_stopped_within_its_first(planted, method):
    project = trained(planted(), method)
    training = Training(project.graph, project.labels, project.settings)
    next(iter(training))
    project.add_run(training.run())
    view = current_view(project)
    result = "Update 1 (result)" if project.settings.definition.reads("rounds") else "Result"
    assert view.step_names == {0: "Given graph", 1: result}
    view.step = 0
    project.configure(method="gcn")  # Or LDS+ would train again by itself.
    assert all("Stopped early" in shown(project, name) for name in VIEWS)


def test_with_no_run_and_no_classes_it_offers_to_start(planted):
    graph = replace(planted(), classes=(), truth=np.full(NODES, UNKNOWN))
    assert "No run has learned edges" in shown(Project(graph, default_labels(graph, 0)))


def test_names_stay_text(planted):
    titles = np.array(["**bold** <b>", None, *["x"] * (NODES - 2)], object)
    project = trained(replace(planted(), titles=titles))
    project.selected = 0
    assert r"\*\*bold\*\*" in shown(project)
    assert current_view(project).name_of(np.array([1, 2])).tolist() == ["n1", "x"]


def test_filters_divide_the_pairs_and_the_picture_draws_just_those(planted):
    project = trained(planted(), outer_rate=5)
    view, theta, truth = current_view(project), project.run.theta, project.graph.truth
    view.threshold, view.weakened_count, view.classes = 0.002, 20, [1]
    changes = view.changes(view.in_filter(None))

    in_class = (truth[theta.sources] == 1) | (truth[theta.targets] == 1)
    weakest = theta.given & (theta.values <= np.sort(theta.values[theta.given])[19])
    expected = {
        "Added": ~theta.given & (theta.values >= 0.002),
        "Weakened": weakest,
        "Kept": theta.given & ~weakest,
    }
    for overlay in painting.difference(painting.nodes(project, view), view, changes).overlays:
        assert sorted(pair_keys(overlay.sources, overlay.targets)) == sorted(
            theta[expected.pop(overlay.name) & in_class].keys
        )
        assert len(overlay.sources)
    assert not expected

    view.only_node = True
    assert np.flatnonzero(view.in_filter(7)).tolist() == [7]


def test_an_earlier_run_stays_open_until_a_newer_one_ends(planted):
    project = trained(planted())
    first = project.run
    project.add_run(replace(first))
    open_view(project, first)
    project.add_run(gcnviz.train(project.graph, "lp", progress=False))
    assert current_view(project).run is first
    project.add_run(replace(first))
    assert current_view(project).run is project.run


def test_a_graph_with_only_derived_edges_can_be_damaged(planted):
    graph = planted()
    project = trained(replace(graph, derived={"text neighbours": graph.adjacency}), edges_added=1)
    text = shown(project, "Statistics")
    assert "kNN-LDS" not in text
    assert f"{graph.edge_count} random among {2 * graph.edge_count} given edges" in text


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_draws_for_lds_plus_and_says_how_much_it_repaired(planted, view):
    project = trained(planted(), "lds-plus", edges_added=1)
    assert f" of the {project.graph.edge_count} random edges" in shown(project, view)


def test_the_table_and_its_csv_hold_the_pairs_that_the_picture_has_no_room_for(planted):
    project = trained(planted(250))
    ones, others = np.triu_indices(250, 1)
    given = project.graph.adjacency[ones, others] > 0
    theta = Theta(ones, others, np.where(given, 1, 0.01).astype(np.float32), given)
    project.add_run(replace(project.run, theta=theta))
    view = current_view(project)
    view.threshold = 1e-4
    changes = view.changes(None)
    assert len(changes.added) == np.count_nonzero(~given) > len(changes.drawn) == MOST_DRAWN
    shown(project)
    listed = drawn(project, "edges").segmented_control("edges-listed").options
    assert f"Added {np.count_nonzero(~given):,}" in listed


def test_with_no_edge_changed_no_highlight_blames_the_edges(planted):
    project = trained(planted(), outer_rate=0)
    shown(project)
    drawn(project, "edges").pills("changed").set_value("Broke").run()
    assert project.highlight.description == "Wrong with LDS, right with the GCN on the same labels"


def test_a_graph_with_no_edges_is_not_asked_to_be_damaged(planted):
    graph = replace(planted(), adjacency=sp.csr_array((NODES, NODES), dtype=np.float32))
    text = shown(Project(graph, default_labels(graph, 0)))
    assert "kNN-LDS" in text and "damage" not in text


def test_no_neighbours_are_promised_where_there_are_no_features():
    graph = gcnviz.load("karate")
    project = Project(graph, default_labels(graph, 0), settings=Settings(edges_kept=0))
    text = shown(project)
    assert "nothing to learn from" in text and "kNN" not in text
    assert drawn(project, "edges").button("train").disabled


def test_a_run_has_the_number_here_that_it_has_on_compare(planted):
    graph = planted()
    project = Project(graph, default_labels(graph, 0))
    project.add_run(gcnviz.train(graph, "lp", progress=False))
    project.add_run(trained(graph).run)
    shown(project)
    (name,) = drawn(project, "edges").selectbox("edges-run").options
    assert name == listed_runs(project)[1].name and name.startswith("2. LDS · Rounds: 2")


def test_a_highlight_ends_as_soon_as_its_run_gives_way_to_training(planted):
    project = trained(planted())
    project.highlight = Highlight("Broke", np.array([1]), project.run)
    drawn(project, "explore")
    assert project.highlight
    project.configure(rounds=30, updates=100)
    project.train()
    drawn(project, "explore")
    project.jobs.stop_all()
    assert project.highlight is None


def test_choosing_the_other_learner_opens_its_run(planted):
    project = trained(planted(), "lds-plus")
    plus = project.run
    project.add_run(trained(project.graph).run)
    project.configure(method="lds")
    assert current_view(project).run is not plus
    project.configure(method="lds-plus")
    assert current_view(project).run is plus
    assert "Its trust in each kind of link" in shown(project)


def test_an_imported_run_gets_the_views_that_need_no_weights(planted):
    graph = planted()
    edges = pd.DataFrame({"source": ["n0", "n1"], "target": ["n3", "n4"], "theta": [0.9, 0.2]})
    run = gcnviz.import_run(graph, np.eye(3)[graph.truth], edges)
    project = Project(graph, run.labels, settings=run.settings, runs=[run])
    assert not any("Press Learn edges" in shown(project, name) for name in VIEWS)
    assert drawn(project, "edges").segmented_control("edges-view").options == list(VIEWS[:3])
    project.state(EdgesState).question = LINKS
    assert "trained elsewhere" in text_of(settled(project, "edges"))
