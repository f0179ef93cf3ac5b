"""Files that could pass for something else give the right graph, or a message."""

import io
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import torch

import gcnviz
from gcnviz.datasets import load
from gcnviz.datasets.tables.table import DIRECTED
from gcnviz.export.folder import write_results

EDGES = "source,target\n0,1\n1,2\n"


def workbook():
    stream = io.BytesIO()
    pd.DataFrame({"source": ["a"], "target": ["b"]}).to_excel(stream, index=False)
    return stream.getvalue()


def test_the_report_names_the_columns_used_and_unused(read, edges):
    files = {
        "n.csv": "id,class,town\na,x,York\nb,y,Leeds\n",
        "e.csv": "Source,Destination,Target Label\na,b,bb\n",
    }
    graph = read(files, node_columns={"town": "ignore"}, class_column="class")
    assert edges(graph) == {"a-b": 1}
    assert graph.notes == (
        "Ids are from column 'id'.",
        "Edges join column 'Source' to 'Destination'.",
        "Unused edge columns: 'Target Label'.",
        "Classes are from column 'class'.",
        "Left out of the features, as you chose: 'town'.",
    )


@pytest.mark.parametrize(
    ("values", "classes"),
    [
        (["0", "0", "1", "1", "-1", "-1.0"], ("0", "1")),
        (["1", "1", "-1", "-1"], ("-1", "1")),
        (["-2", "-1", "1", "1"], ("-1", "-2", "1")),
        (["a", "a", "Unlabelled", "unknown", "no label", "-", "b", "b"], ("a", "b")),
        (["+", "+", "-", "-"], ("+", "-")),
        (["red; blue", "red", "red", "blue|red", "blue", "blue", "red, blue"], ("blue", "red")),
        (["Ear, nose", "Ear, nose", "Eye", "Eye"], ("Ear, nose", "Eye")),
    ],
)
def test_values_that_are_no_class(read, values, classes):
    text = pd.DataFrame({"class": values}).to_csv(index_label="id")
    graph = read({"n.csv": text})
    assert graph.classes == classes
    assert any("several classes" in note for note in graph.notes) == ("red" in classes)


@pytest.mark.parametrize(
    ("name", "contents", "expected"),
    [
        (
            "lists.csv",
            "ann,bob,cy,di\nbob,cy\ncy,di,ed\n",
            "row 1: it has 4 cells, but row 2 has 2",
        ),
        ("lists.txt", "1 2\n2 3 4 5\n3 4 5\n", "row 2: it has 4 cells"),
        ("late.txt", "a b\n" * 300 + "New York b\n", "row 301: it has 3 cells"),
        (
            "late.csv",
            "source,target\n" + "a,b\n" * 300 + "a,b,c\n",
            "row 302: there are more cells",
        ),
        (
            "most.csv",
            "id,title,class\na,b, c,x\nd,e,x\nf,g, h,y\ni,j, k,y\n",
            "row 2: there are more",
        ),
        ("tabs.tsv", "id\tclass\na\tx\t\nb\tc\ty\t\nd\tx\t\n", "row 3: there are more"),
        ("towns.edgelist", "New York Boston\nBoston Reno\n", "row 1: it has 3 cells"),
        (
            "letter.txt",
            "Dear Ann,\nThe data is not ready yet.\nI will send it, if I can, today.\n",
            "running text",
        ),
        (
            "about.csv",
            "This file holds the papers that we read.\nIt was made by hand.\n",
            "running text",
        ),
        ("data.csv", "<!DOCTYPE html>\n<html><body>Not found, sorry</body></html>", "a web page"),
        ("data.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "an image"),
        (
            "notes.txt",
            "These are my notes on a set\nwhich we made in spring\nof the year that has just run",
            "running text",
        ),
        ("data.csv", workbook(), "a workbook"),
    ],
    # A workbook's bytes hold the time, and every worker must collect the same ids.
    ids=lambda value: value[:12] if isinstance(value, str) else "bytes",
)
def test_refused_for_what_it_is(refusal, name, contents, expected):
    assert expected in refusal({name: contents})


def test_the_two_sides_of_a_two_mode_file_stay_apart(read, edges):
    pajek = '*Vertices 5 2\n1 "u"\n2 "v"\n3 "a"\n4 "b"\n5 "c"\n*Matrix\n1 1 0\n0 1 1\n'
    assert set(edges(read({"g.net": pajek}))) == {"a-u", "b-u", "b-v", "c-v"}
    konect = read({"out.x": "% bip unweighted\n1 1\n2 1\n"})
    assert set(edges(konect)) == {"left 1-right 1", "left 2-right 1"}
    ratings = read({"r.csv": "userId,movieId\n1,1\n1,2\n2,1\n"})
    assert set(edges(ratings)) == {"movie 1-user 1", "movie 2-user 1", "movie 1-user 2"}


def test_an_encoding_is_detected_named_and_can_be_given(read, refusal):
    rows = "".join(f"{n},机器学习算法研究,计算机\n{n + 9},水稻病虫害研究,农业\n" for n in range(9))
    graph = read({"n.csv": f"id,title,topic\n{rows}".encode("gbk")})
    assert graph.classes == ("农业", "计算机")
    assert graph.notes[0].startswith("Read n.csv as GB18030 text")
    files = {"e.csv": "source,target\nCrème,Muñoz\n".encode("mac_roman")}
    assert list(read(files, encoding="mac_roman").ids) == ["Crème", "Muñoz"]
    assert "this is not utf-8 text" in refusal(files, encoding="utf-8")
    assert "is not an encoding" in refusal(files, encoding="klingon")


def test_words_keep_their_vowel_signs(read):
    graph = read({"n.csv": "id,title\na,क्रिकेट टीम।\nb,चुनाव தேர்தல்\n"})
    assert set(graph.feature_names) == {"क्रिकेट", "टीम", "चुनाव", "தேர்தல்"}


def test_a_similarity_is_a_weight_unless_it_is_negative(read, edges):
    assert edges(read({"e.csv": "source,target,similarity\na,b,0.9\n"})) == {"a-b": 0.9}
    signed = read({"e.csv": "source,target,similarity\na,b,-0.9\n"})
    assert "Unused edge columns: 'similarity'." in signed.notes


@pytest.mark.parametrize("form", ["{}, {}, {}", "[{} {} {}]", "{};{};{}"])
def test_numbers_in_one_cell_are_features(read, refusal, form):
    cells = [form.format(*row) for row in ([0.5, -1, 2], [1.5, 1, 1], [2.5, 0, 3])]
    nodes = pd.DataFrame({"feat": cells}).to_csv(index_label="id")
    graph = read({"n.csv": nodes, "e.csv": EDGES})
    assert graph.feature_names == ("feat[0]", "feat[1]", "feat[2]")
    assert graph.features.toarray()[:, 1] == pytest.approx([-(1.5**0.5), 1.5**0.5, 0])


def test_coordinates_are_measurements_unless_they_come_with_a_colour(read):
    nodes = "id,x,y,size\n0,0.1,0.5,1.5\n1,0.2,0.3,2.5\n2,0.7,0.4,0.5\n"
    assert read({"n.csv": nodes, "e.csv": EDGES}).feature_names == ("x", "y", "size")
    assert read({"n.csv": nodes.replace("size", "color"), "e.csv": EDGES}).feature_count == 0


@pytest.mark.parametrize("layout", [torch.Tensor.to_sparse_csr, torch.Tensor.to_sparse_coo])
@pytest.mark.filterwarnings("ignore:Sparse CSR")
def test_pyg_edges_in_adj_t(edges, layout):
    matrix = layout(torch.tensor([[0, 2.0, 0], [2, 0, 0], [0, 0, 0]]))
    graph = load(SimpleNamespace(edge_index=None, adj_t=matrix))
    assert (graph.node_count, edges(graph)) == (3, {"0-1": 2})
    assert DIRECTED not in graph.notes


@pytest.mark.parametrize(
    ("values", "weights"),
    [([0, 1], [1, 1]), ([0.0, 2.0], [1, 1]), ([1, 2], [1, 1]), ([0.5, 2], [0.5, 2])],
)
def test_type_codes_in_edge_attr_are_not_weights(edges, values, weights):
    ends, attributes = torch.tensor([[0, 1], [1, 2]]), torch.tensor(values)[:, None]
    graph = load(SimpleNamespace(edge_index=ends, edge_attr=attributes))
    assert list(edges(graph).values()) == weights
    assert DIRECTED in graph.notes


def test_y_in_networkx_is_the_class_unless_it_is_a_coordinate():
    network = nx.path_graph(6)
    nx.set_node_attributes(network, {n: {"y": n % 2, "x": [n / 3, 0.5 * n * n]} for n in network})
    assert (load(network).classes, load(network).feature_count) == (("0", "1"), 2)
    nx.set_node_attributes(network, {n: n // 2 for n in network}, "x")
    assert (load(network).classes, load(network).feature_count) == ((), 0)


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_lost_directions_are_noted(read, kind):
    network = kind([("a", "b")])
    texts = {
        "g.graphml": nx.generate_graphml, "g.gexf": nx.generate_gexf, "g.gml": nx.generate_gml,
        "g.net": nx.generate_pajek,
    }  # fmt: skip
    graphs = [load(network), *(read({n: "\n".join(lines(network))}) for n, lines in texts.items())]
    assert [DIRECTED in graph.notes for graph in graphs] == [network.is_directed()] * 5


def test_our_own_results_read_back(planted, tmp_path):
    short = {"rounds": 1, "updates": 3, "samples": 1, "progress": False}
    run = gcnviz.train(planted(), "lds", **short)
    write_results(tmp_path, run, None)
    learned = load(tmp_path / "edges.csv").adjacency.data
    assert np.sort(learned)[::2] == pytest.approx(np.sort(run.edges["theta"]), rel=1e-5)
    predictions = load(tmp_path / "predictions.csv")
    assert (predictions.feature_count, predictions.classes) == (0, run.graph.classes)
