import numpy as np
import pytest

import gcnviz
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Role
from gcnviz.datasets import File, labels_from, read_label_rows, read_labels


@pytest.fixture
def labelled(read):
    graph = read({"n.csv": "id,class\n007,Graphs\n7,Graphs\nNA,\n=1+1,Biology\n"})
    return lambda text: read_labels(graph, File("labels.csv", text.encode()))


@pytest.mark.parametrize(
    ("text", "roles", "class_of_na"),
    [
        ("id\n007\n'=1+1\n", [1, 3, 0, 1], None),
        ("007\n", [1, 3, 0, 3], None),
        ("ID;Class\nNA;graphs\n7;\n", [3, 3, 1, 3], "Graphs"),
        ("id,topic\nNA,Physics\n", [3, 3, 1, 3], "Physics"),
        ("NA,Physics\n7,Physics\n", [3, 1, 1, 3], "Physics"),
        ("id,role\n007,train\n7,Validation\n", [1, 2, 0, 3], None),
        ("id,class,role\n007,,train\nNA,Biology,test\n7,Graphs,none\n", [1, 0, 3, 0], "Biology"),
    ],
)
def test_ids_classes_and_roles(labelled, classes, text, roles, class_of_na):
    graph, labels = labelled(text)
    assert list(labels.roles) == roles
    assert classes(graph)["NA"] == class_of_na


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id\nx\n07\n", "row 2: 'x' in column 'id' is not a node"),
        ("id\nNA\n", "row 2: 'NA' in column 'id' has no class"),
        ("id,role\n7,train\n7,test\n", "row 3: duplicate id"),
        ("id,role\n7,learn\n", "row 2: 'learn'"),
        ("class,role\nGraphs,train\n", "need a column 'id'"),
        ("id,class\n", "no labels"),
    ],
)
def test_refusals(labelled, text, expected):
    with pytest.raises(InputError, match=expected):
        labelled(text)


def test_ids_that_the_graph_lacks_are_listed_and_the_rest_applied(read):
    graph = read({"n.csv": "id,class\na,Graphs\nb,\nc,Graphs\n"})
    file = File("labels.csv", b"id,class,role\nzz,x,\nb,graphs,validation\nc,,\nyy,x,\n")
    rows = read_label_rows(graph, file)
    assert (list(rows.nodes), rows.classes) == ([1, 2], ("Graphs", None))
    assert (rows.roles, rows.unknown) == ((Role.VALIDATION, Role.NONE), ("zz", "yy"))
    graph, _ = read_labels(graph, file)
    assert graph.classes == ("Graphs",)
    assert "2 ids of the labels file that the graph lacks: 'zz', 'yy'" in graph.notes[-1]


@pytest.mark.parametrize("name", ["N/A", "NA", "None", "unknown"])
def test_a_class_that_is_trained_on_may_have_any_name(labelled, classes, name):
    graph, _ = labelled(f"id,class,role\nNA,{name},train\n7,{name},test\n007,,test\n")
    assert classes(graph) == {"007": "Graphs", "7": name, "NA": name, "=1+1": "Biology"}


@pytest.mark.parametrize("name", ["run.gcnviz", "run.csv"])
def test_a_saved_file_is_not_labels(tmp_path, name):
    graph = gcnviz.load("karate")
    gcnviz.save(gcnviz.train(graph, "lp", progress=False), tmp_path / "run.gcnviz")
    with pytest.raises(InputError, match="a saved gcnviz file"):
        read_labels(graph, File(name, (tmp_path / "run.gcnviz").read_bytes()))


@pytest.mark.parametrize("header", ["name", "id"])
def test_labels_may_use_the_names_that_igraph_gives_vertices(read, classes, header):
    nodes = "".join(
        f'<node id="n{n}"><data key="v_name">{name}</data></node>' for n, name in enumerate("abc")
    )
    graph = read({"g.graphml": f'<graphml><key id="v_name" attr.name="name"/>{nodes}</graphml>'})
    graph, _ = read_labels(graph, File("l.csv", f"{header},class\nc,x\na,y\n".encode()))
    assert classes(graph) == {"n0": "y", "n1": None, "n2": "x"}


def test_numbers_in_a_mapping_mean_the_classes_of_those_names(read):
    graph = read({"n.csv": "id,class\n1,0\n2,1\n3,\n4,\n5,1\n"})
    graph, labels = labels_from(graph, {3: 0.0, 4.0: np.float32(1), "5": np.nan})
    assert (graph.class_counts(), list(labels.train)) == ({"0": 2, "1": 3}, [2, 3])
    with pytest.raises(InputError, match="no node with id '9'"):
        labels_from(graph, {9: 1})
