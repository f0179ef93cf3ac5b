import numpy as np
import pandas as pd
import pytest
import torch

import gcnviz
from gcnviz.core.edges import Edges
from gcnviz.export.folder import write_results
from gcnviz.projects.project import Project
from gcnviz.ui.compare.state import state_of
from tests.conftest import planted_graph
from tests.ui.pages import settled, text_of


@pytest.fixture(scope="module")
def ours():
    return gcnviz.train(planted_graph(), "lds", rounds=1, updates=3, progress=False)


def test_our_own_exports_come_back_as_the_same_result(ours, tmp_path):
    write_results(tmp_path, ours, None)
    run = gcnviz.import_run(
        ours.graph, tmp_path / "predictions.csv", tmp_path / "edges.csv", name="Again"
    )
    assert (run.test_accuracy, run.labels_fitted) == (ours.test_accuracy, len(ours.labels.train))
    np.testing.assert_allclose(run.probabilities, ours.probabilities, atol=1e-6)
    assert abs(run.theta_matrix - ours.theta_matrix).max() < 1e-6


def test_every_form_of_predictions_gives_the_same_classes(ours):
    names = ours.predictions.set_index("id")["predicted"]
    logits = torch.tensor(ours.probabilities).log().requires_grad_() + 3
    for form in (
        ours.probabilities,
        logits,
        ours.predicted,
        names.to_numpy(),
        names[::-1],
        dict(names),
    ):
        assert gcnviz.import_run(ours.graph, form).predicted.tolist() == ours.predicted.tolist()
    assert gcnviz.import_run(ours.graph, names[:10]).predictions["origin"].iloc[-1] != "predicted"


def test_columns_count_upwards_where_classes_are_numbers(planted):
    graph, numbers = planted(120), np.arange(120) % 12
    graph = graph.with_classes(dict(zip(graph.ids, numbers.astype(str), strict=True)))
    for form in (np.eye(12)[numbers], numbers):
        assert gcnviz.import_run(graph, form).test_accuracy == 1


def test_edges_left_out_are_removed_and_new_ones_are_learned(ours):
    own = Edges.of(ours.graph.adjacency)
    new = (Edges.between(np.zeros(9, int), np.arange(1, 10)) - own)[:1]
    pairs = own[1:] | new
    index = torch.tensor(np.array([pairs.targets, pairs.sources]))
    edges = gcnviz.import_run(
        ours.graph, ours.predicted, (index, torch.full((len(pairs),), 0.5))
    ).edges
    assert edges.groupby(["kind", "theta"]).size().to_dict() == {
        ("learned", 0.5): 1,
        ("own", 0): 1,
        ("own", 0.5): len(own) - 1,
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"predictions": np.zeros((90, 4))}, "holding a class or 3 scores"),
        ({"predictions": np.full((90, 3), np.nan)}, "finite"),
        ({"predictions": np.full(90, 7)}, "has no class '7'"),
        ({"predictions": {"nobody": "class 0"}}, "no node with id 'nobody'"),
        ({"predictions": pd.DataFrame({"id": ["n1"], "p(class 0)": [2]})}, "from 0 to 1, not 2"),
        ({"predictions": pd.DataFrame({"id": ["n1"]})}, "need a column"),
        ({"edges": np.full((90, 90), 3.0)}, "θ must be from 0 to 1"),
        ({"edges": np.array([[0], [90]])}, "among the 90 nodes"),
        ({"edges": 5}, "edges must be a table"),
        ({"labels": {"n0": "class 0"}}, "which no label has"),
        ({"name": "<b>x</b>"}, "a name must start with a letter"),
    ],
)
def test_wrong_input_is_named(ours, change, message):
    with pytest.raises(gcnviz.InputError, match=message):
        gcnviz.import_run(ours.graph, **{"predictions": ours.predicted} | change)


def test_it_is_saved_with_ours_and_every_page_shows_it(ours, tmp_path):
    theirs = gcnviz.import_run(ours.graph, ours.probabilities, ours.theta_matrix, name="GAT (mine)")
    gcnviz.save([ours, theirs], tmp_path / "both.gcnviz")
    work = gcnviz.open(tmp_path / "both.gcnviz")
    project = Project(work.graph, work.labels, None, work.settings, work.runs)
    app = settled(project, "explore")
    assert app.metric[0].label == "GAT (mine): test accuracy" and app.button("train").disabled
    project.selected = 3
    assert "Probabilities" in text_of(settled(project, "explore"))
    state_of(project).view, state_of(project).visited = "Runs so far", True
    assert "2. GAT (mine)" in text_of(settled(project, "compare"))
    with pytest.raises(gcnviz.InputError, match="trained elsewhere"):
        gcnviz.train(work.graph, work.settings.method)
