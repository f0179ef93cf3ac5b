import io
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

import gcnviz
from gcnviz.core.labels import pick, source_split
from gcnviz.datasets import File
from gcnviz.drawing import palette
from gcnviz.drawing.figures.drawing import Capacity
from gcnviz.export import graph_files

FORMATS = pytest.mark.parametrize("suffix", ["graphml", "gexf"])


def exported(drawing, suffix):
    return File(f"graph.{suffix}", getattr(graph_files, suffix)(drawing))


def assert_same_graph(found, graph):
    assert found.ids.tolist() == graph.ids.tolist()
    assert (found.own_adjacency != graph.own_adjacency).nnz == 0
    assert (found.classes, found.truth.tolist()) == (graph.classes, graph.truth.tolist())


@FORMATS
def test_a_graph_reads_back_with_its_titles_and_labels(awkward, draw, suffix):
    graph = replace(awkward, derived={})
    run = gcnviz.train(graph, "lp", progress=False)
    found = gcnviz.load(exported(draw(graph, run.labels, run), suffix))
    assert_same_graph(found, graph)
    assert found.titles.tolist() == graph.titles.tolist()
    assert source_split(found) == run.labels


@FORMATS
def test_learned_added_and_derived_edges_do_not_read_back_as_the_graphs_own(lds_drawing, suffix):
    assert_same_graph(gcnviz.load(exported(lds_drawing, suffix)), lds_drawing.graph)


@FORMATS
def test_results_and_colours_do_not_read_back_as_features(planted, draw, suffix):
    run = gcnviz.train(planted(), "lp", progress=False)
    assert gcnviz.load(exported(draw(run.graph, run.labels, run), suffix)).feature_count == 0


@FORMATS
def test_a_graph_with_no_run_no_classes_and_no_edges_reads_back(planted, draw, suffix):
    graph = planted(9)
    graph = replace(graph, adjacency=graph.adjacency * 0).with_classes(dict.fromkeys(graph.ids))
    graph.adjacency.eliminate_zeros()
    assert_same_graph(gcnviz.load(exported(draw(graph, pick(graph, [])), suffix)), graph)


@FORMATS
def test_theta_and_the_kind_of_each_edge_are_there(lds_drawing, lds_run, suffix):
    network = getattr(nx, f"read_{suffix}")(io.BytesIO(exported(lds_drawing, suffix).data))
    for source, target, theta, given, kind in lds_run.edges.itertuples(index=False):
        edge = network.edges[source, target]
        assert edge["theta"] == pytest.approx(theta)
        assert edge["kind"] == kind
        assert (edge["kind"] in ("own", "added", "text neighbours")) == given
        assert edge["weight"] > 0, "Gephi drops an edge of weight 0"
    kinds = {kind for *_, kind in network.edges(data="kind")}
    assert kinds - {"removed text neighbours"} == {
        "own",
        "removed",
        "added",
        "text neighbours",
        "learned",
    }


def test_positions_and_colours_are_where_gephi_looks(lds_drawing, lds_run):
    graphml = exported(lds_drawing, "graphml").data
    assert b'<key id="x"' in graphml and b'id="d3"' not in graphml
    plain = nx.read_graphml(io.BytesIO(graphml)).nodes
    fancy = nx.read_gexf(io.BytesIO(exported(lds_drawing, "gexf").data)).nodes
    points = np.array([(plain[each]["x"], plain[each]["y"]) for each in lds_run.graph.ids])
    agreement = np.corrcoef(points.T, lds_drawing.positions.T).diagonal(2)
    np.testing.assert_allclose(agreement, [1, -1], atol=1e-4)
    for node in lds_run.labels.test:
        name, colour = lds_run.graph.ids[node], palette.class_colours(3)[lds_run.predicted[node]]
        viz = fancy[name]["viz"]
        assert plain[name]["color"] == colour == "#{r:02x}{g:02x}{b:02x}".format(**viz["color"])
        assert [viz["position"][axis] for axis in "xy"] == points[node].tolist()


@FORMATS
def test_control_characters_leave_the_xml_readable_and_the_ids_distinct(planted, draw, suffix):
    graph = planted(6)
    ids = np.array(["a\x01", "a\x02", "b\x00", "c\uffff", "d\td", "e\ne"], dtype=object)
    graph = replace(graph, name="x\x0b", ids=ids, titles=ids, classes=("a\x1b", "b", "c"))
    file = exported(draw(graph, pick(graph, [])), suffix)
    network = getattr(nx, f"read_{suffix}")(io.BytesIO(file.data))
    assert list(network) == ["a␁", "a␂", "b␀", "c\ufffd", "d\td", "e\ne"]


def test_a_graph_past_the_limit_is_refused(lds_drawing, monkeypatch):
    monkeypatch.setattr(graph_files, "CAPACITY", Capacity(nodes=44, edges=1000))
    with pytest.raises(gcnviz.InputError, match="45 nodes is past the limit of 44"):
        graph_files.gexf(lds_drawing)
