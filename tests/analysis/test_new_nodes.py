import json
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest

import gcnviz
from gcnviz.analysis.new_nodes import place_text, predict
from gcnviz.cli import main
from gcnviz.core.errors import InputError
from gcnviz.core.labels import random_per_class
from gcnviz.core.methods import METHODS
from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain.marks import marks_of
from gcnviz.ui.explore.state import PAPER_TAB, state_of
from tests.ui.pages import settled, text_of

WORDS = {
    "graphs": ["sparse", "cuts", "walks", "planar", "spectral", "matching"],
    "biology": ["protein", "enzyme", "genome", "kinase", "folding", "membrane"],
}
SHORT = {"rounds": 1, "updates": 10, "samples": 2, "progress": False}


def library(start, stop):
    """Papers alternate in topic. Each cites the one two before it, and a work outside."""
    rng, rows = np.random.default_rng(start), range(start, stop)
    topics = [list(WORDS)[n % 2] for n in rows]
    return pd.DataFrame(
        {
            "id": [f"p{n}" for n in rows],
            "title": [
                f"{' '.join(rng.choice(WORDS[t], 4))} {n}"
                for n, t in zip(rows, topics, strict=True)
            ],
            "references": [f"p{n - 2}|out{n % 4}" for n in rows],
            "topic": topics,
        }
    )


def trained(method="gcn", **options):
    graph = gcnviz.load(library(0, 60), **options)
    return gcnviz.train(graph, method, labels_per_class=6, **SHORT)


@pytest.mark.parametrize("kinds", ["none", "shared references, text neighbours"])
@pytest.mark.parametrize("method", METHODS)
def test_every_method_classes_new_papers(method, kinds):
    run, new = trained(method, derived_edges=kinds), library(58, 66)
    table = predict(run, new)
    assert list(table) == list(run.predictions)
    assert list(table["id"]) == list(new["id"][2:])
    assert list(table["predicted"]) == list(table["class"]) == list(new["topic"][2:])
    assert table.filter(like="p(").sum(axis=1).tolist() == pytest.approx([1] * 6)


@pytest.mark.parametrize("method", ["gcn", "mlp"])
def test_a_copy_of_a_component_gets_the_runs_own_probabilities(method):
    run = trained(method)
    copy = library(0, 60).assign(
        id=lambda t: "new" + t["id"], references=lambda t: "new" + t["references"]
    )
    copy["title"] += " unheard words xxxxxxxxxxxxxxxxxx"
    found = predict(run, copy).filter(like="p(").to_numpy()
    np.testing.assert_allclose(found, run.probabilities, atol=1e-5)


def test_a_paper_is_joined_by_those_that_cite_it_or_else_left_undecided():
    new = pd.DataFrame({"id": ["out1", "alone"], "title": ["Cited", "Never cited"]})
    table = predict(trained("lp"), new)
    assert table["predicted"][0] == "biology"
    assert table["origin"][1] == "undecided"
    assert "1 new node with no edge." in table.attrs["notes"]


def test_labels_spread_through_old_nodes_that_had_none_in_reach():
    graph = gcnviz.load(pd.DataFrame({"source": ["a", "c", "x"], "target": ["b", "d", "y"]}))
    run = gcnviz.train(graph, "lp", labels={"a": "A", "c": "C"}, progress=False)
    edges = pd.DataFrame({"source": ["m", "m", "n"], "target": ["b", "x", "y"]})
    assert list(predict(run, edges)["predicted"]) == ["A", "A"]


def test_measurements_take_the_runs_scale_and_not_their_own():
    from sklearn.datasets import load_wine

    wine, run = load_wine(as_frame=True).data, gcnviz.train(gcnviz.load("wine"), "mlp", **SHORT)
    rows = predict(run, wine[:3]).filter(like="p(")
    np.testing.assert_allclose(rows, run.probabilities[:3], atol=1e-4)
    more = predict(run, np.vstack([wine * 3, wine[:3]]))
    assert list(more["id"]) == ["178", "179", "180"]
    np.testing.assert_allclose(more.filter(like="p("), rows, atol=1e-4)


def test_a_run_with_no_edges_joins_new_rows_to_their_nearest():
    from sklearn.datasets import load_wine

    run = gcnviz.train(gcnviz.load("wine"), "lp", progress=False)
    table = predict(run, load_wine(as_frame=True).data.iloc[[0, 177]].reset_index(drop=True))
    assert list(table["predicted"]) == ["class_0", "class_2"]


@pytest.mark.parametrize("method", ["lp", "gcn", "lds-plus"])
def test_a_graph_with_no_features_takes_new_edges(method):
    run = gcnviz.train(
        gcnviz.load("karate"),
        method,
        labels=dict.fromkeys([0, 1], "A") | {32: "B", 33: "B"},
        **SHORT,
    )
    edges = pd.DataFrame({"source": ["x", "x", "y", "y"], "target": [0, 4, 33, 29]})
    assert list(predict(run, edges)["predicted"]) == ["A", "B"]


def test_why_it_cannot():
    run = trained()
    old = replace(run, graph=replace(run.graph, featuriser=None))
    for given, source, reason in (
        (old, library(60, 62), "as version 1 files were"),
        (run, library(0, 60), "no new nodes"),
        (run, pd.DataFrame({"id": ["x"], "age": [3]}), "no column 'title'"),
        (run.graph, library(60, 62), "not by a Graph"),
        (
            gcnviz.train(gcnviz.load("wine"), "lp", progress=False),
            SimpleNamespace(edge_index=None, x=np.ones((200, 2))),
            "has 2 features, but the run was trained on 13",
        ),
    ):
        with pytest.raises(InputError, match=reason):
            predict(given, source)


@pytest.mark.parametrize("method", ["lp", "gcn", "lds-plus"])
def test_pasted_text_lands_among_its_topic(method):
    run = trained(method)
    placed = place_text(run, "Protein folding", "A kinase in the membrane.", count=5)
    assert run.graph.classes[placed.probabilities.argmax()] == "biology"
    assert list(run.graph.class_names(run.graph.truth[placed.cited])) == ["biology"] * 5
    assert (np.diff(placed.theta) <= 0).all() and 0 < placed.theta[0] <= 1
    with pytest.raises(InputError, match="None of these words"):
        place_text(run, "Qwerty")


def test_the_command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    gcnviz.save(trained(), "run.gcnviz")
    library(60, 64).to_csv("new.csv", index=False)
    assert main(["predict", "run.gcnviz", "new.csv", "--out", "new", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["classes"] == {"graphs": 2, "biology": 2}
    table = pd.read_csv("new/predictions.csv")
    assert list(table["predicted"]) == list(table["topic"]) == ["graphs", "biology"] * 2
    assert main(["predict", "run.gcnviz", "new.csv", "--out", "."]) == 2
    assert main(["predict", "new.csv", "run.gcnviz"]) == 2


def test_explore_places_a_pasted_paper_and_leaves_the_graph_alone(planted):
    run = trained()
    project = Project(run.graph, run.labels)
    project.add_run(run)
    state_of(project).tab, state_of(project).pasted = PAPER_TAB, "Protein folding <b>kinase"
    text = text_of(settled(project, "explore"))
    assert text.index(">biology<") < text.index(">graphs<")
    ringed = marks_of(project, PAPER_TAB).ringed
    assert len(ringed) == 8 and set(run.graph.class_names(run.graph.truth[ringed])) == {"biology"}
    assert project.graph is run.graph
    state_of(project).pasted = "Qwerty"
    assert "None of these words" in text_of(settled(project, "explore"))
    wordless = Project(planted(), random_per_class(planted(), 2, 0))
    assert PAPER_TAB not in settled(wordless, "explore").segmented_control(key="tab").options
