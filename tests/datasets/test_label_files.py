import pytest

from gcnviz.core.errors import InputError
from gcnviz.datasets import File, read_labels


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
        ("id\n007\n07\n", "row 3: '07' in column 'id' is not a node"),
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
