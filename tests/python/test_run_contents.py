"""What docs/python.md promises of a run's arrays, and of `explain`."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import scipy.sparse as sp
from scipy.special import softmax

import gcnviz
from gcnviz.core.methods import METHODS
from tests.conftest import planted_graph

SHORT = {"epochs": 20, "rounds": 1, "updates": 3, "samples": 2}
NETWORKS = [name for name, method in METHODS.items() if method.explained_as == "network"]


@cache
def trained(method):
    return gcnviz.train(planted_graph(), method, validation=20, progress=False, **SHORT)


@pytest.mark.parametrize("method", METHODS)
def test_the_arrays_are_kept_through_a_saved_file(method, tmp_path):
    run = trained(method)
    gcnviz.save(run, tmp_path / "run.gcnviz")
    (opened,) = gcnviz.open(tmp_path / "run.gcnviz").runs
    assert opened.classes == run.classes
    arrays = [(each.probabilities, *each.weights) for each in (opened, run)]
    for one, other in zip(*arrays, strict=True):
        np.testing.assert_array_equal(one, other)
    assert gcnviz.explain(opened, "n40").equals(gcnviz.explain(run, "n40"))
    if run.settings.definition.learns_edges:
        assert (opened.theta_matrix != run.theta_matrix).nnz == 0
        np.testing.assert_array_equal(gcnviz.embeddings(opened), gcnviz.embeddings(run))
    else:
        assert opened.theta_matrix is None


def test_a_class_with_no_label_has_no_column(planted):
    run = gcnviz.train(planted(), "lp", labels={"n2": "class 2", "n0": "class 0"})
    assert run.classes == ("class 0", "class 2")
    assert run.probabilities.shape == (90, 2)
    assert run.probabilities[[0, 2]].argmax(axis=1).tolist() == [0, 1]
    assert gcnviz.explain(run, "n5", of="class 2")["id"].tolist() == ["n2"]


@pytest.mark.parametrize("method", ["lds", "lds-plus"])
def test_theta_is_the_edge_table_as_a_symmetric_matrix(method):
    run = trained(method)
    matrix, edges = run.theta_matrix, run.edges
    expected = np.zeros((90, 90), np.float32)
    expected[*(run.graph.positions_of(edges[end]) for end in ("source", "target"))] = edges["theta"]
    assert isinstance(matrix, sp.csr_array)
    np.testing.assert_array_equal(matrix.toarray(), expected + expected.T)


def test_the_gcns_weights_and_embeddings_are_those_of_its_equation():
    run = trained("gcn")
    joined = run.graph.adjacency.toarray() + np.eye(90)
    mix = joined / np.sqrt(np.outer(joined.sum(axis=0), joined.sum(axis=0)))
    first, second = run.weights
    hidden = (mix @ (run.graph.features @ first)).clip(min=0)
    np.testing.assert_allclose(gcnviz.embeddings(run), hidden, atol=1e-5)
    np.testing.assert_allclose(run.probabilities, softmax(mix @ hidden @ second, axis=1), atol=1e-5)


@pytest.mark.parametrize("method", ["mlp", "lds-plus", "logistic"])
def test_the_last_weights_turn_their_input_into_the_probabilities(method):
    run = trained(method)
    inputs = run.graph.features if method == "logistic" else gcnviz.embeddings(run)
    last, bias = np.split(run.weights[-1], [inputs.shape[1]])
    expected = softmax(inputs @ last + bias.sum(axis=0), axis=1)
    np.testing.assert_allclose(run.probabilities, expected, atol=1e-4)


@pytest.mark.parametrize("by", ["feature", "node"])
@pytest.mark.parametrize("method", NETWORKS)
@pytest.mark.filterwarnings("ignore:The parts are those of the expected graph")
def test_a_networks_parts_add_up_to_its_logits(method, by):
    run = trained(method)
    tables = [gcnviz.explain(run, "n40", of=name, by=by) for name in run.classes]
    sums = [table["contribution"].sum() for table in tables]
    assert sums == pytest.approx([table.attrs["logit"] for table in tables], abs=1e-4)
    if method != "lds":  # Its probabilities average over sampled graphs.
        assert softmax(sums) == pytest.approx(run.probabilities[40], abs=1e-4)
    assert tables[0]["contribution"].is_monotonic_decreasing


def test_each_part_carries_its_own_name(planted):
    names = tuple(f"word {index}" for index in range(30))
    graph = replace(planted(), feature_names=names, titles=planted().ids + " title")
    run = gcnviz.train(graph, "logistic")
    table = gcnviz.explain(run, "n40")
    column = run.probabilities[40].argmax()
    parts = np.append(graph.features[[40]].toarray(), 1) * run.weights[0][:, column]
    expected = {
        name: part for name, part in zip([*names, "(constant)"], parts, strict=True) if part
    }
    assert table.set_index("feature")["contribution"].to_dict() == pytest.approx(expected, 1e-5)
    assert set(table["class"]) == {run.predictions["predicted"][40]}
    by_node = gcnviz.explain(run, "n40", by="node").set_index("id")
    assert set(by_node.index) == {"n40", "(constant)"} and by_node["title"]["n40"] == "n40 title"


def test_label_propagations_parts_add_up_to_its_probability():
    run = trained("lp")
    node = run.labels.test[0]
    by_label, by_neighbour = (
        gcnviz.explain(run, run.graph.ids[node], by=by) for by in (None, "neighbour")
    )
    for table in (by_label, by_neighbour):
        assert table["contribution"].sum() == pytest.approx(run.probabilities[node].max(), 1e-4)
    assert set(by_label["id"]) <= set(run.graph.ids[run.labels.train])
    assert set(by_neighbour["id"]) == set(run.graph.ids[run.graph.adjacency[[node]].indices])


def test_a_graph_without_features_is_divided_by_node():
    run = gcnviz.train(gcnviz.load("karate"), epochs=5)
    assert list(gcnviz.explain(run, 3)) == ["id", "contribution", "class"]
    with pytest.raises(gcnviz.InputError, match="no features of its own"):
        gcnviz.explain(run, 3, by="feature")


def test_what_has_no_parts_or_hidden_layer_says_why(planted):
    graph = planted()
    imported = gcnviz.import_run(graph, trained("gcn").probabilities, name="Mine")
    with pytest.raises(gcnviz.InputError, match="Mine was trained elsewhere"):
        gcnviz.explain(imported, "n1")
    for run in (imported, trained("lp"), trained("logistic"), gcnviz.train(graph, layers=1)):
        with pytest.raises(gcnviz.InputError, match="no hidden layer"):
            gcnviz.embeddings(run)
    apart = graph.adjacency.multiply(graph.truth[:, None] == graph.truth).tocsr()
    apart.eliminate_zeros()
    run = gcnviz.train(replace(graph, adjacency=apart), "lp", labels={"n0": "a", "n1": "b"})
    with pytest.raises(gcnviz.InputError, match="'n2' is undecided"):
        gcnviz.explain(run, "n2")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"run": None}, "run must be a run"),
        ({"node_id": "nobody"}, "no node with id 'nobody'"),
        ({"node_id": ["n1", "n2"]}, "no node with id"),
        ({"of": "class 9"}, r"\(class 0, class 1, class 2\), not 'class 9'"),
        ({"by": "label"}, "by must be one of feature, node"),
    ],
)
def test_wrong_arguments_name_the_cause(options, message):
    with pytest.raises(gcnviz.InputError, match=message):
        gcnviz.explain(**{"run": trained("gcn"), "node_id": "n1"} | options)
