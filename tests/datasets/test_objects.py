import gzip
import io
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Role
from gcnviz.datasets import File, labels_from, load

PATH = np.array([[0, 2, 0], [2, 0, 1], [0, 1, 0]])
FEATURES = np.array([[1.0, 5], [2, 7], [3, 6]])


@pytest.mark.parametrize("ids_in_index", [False, True])
def test_pandas_tables(edges, classes, ids_in_index):
    nodes = pd.DataFrame({"id": [7, 8, 9], "class": [0, np.nan, 1], "mass": [1.5, 2, None]})
    listing = pd.DataFrame({"source": [7.0, 8.0], "target": [8, 9], "weight": [0.5, 2]}, [4, 9])
    graph = load([listing, nodes.set_index("id") if ids_in_index else nodes])
    assert edges(graph) == {"7-8": 0.5, "8-9": 2}
    assert classes(graph) == {"7": "0", "8": None, "9": "1"}
    assert graph.feature_names == ("mass",)


def test_lists_in_a_pandas_table(edges):
    table = pd.DataFrame({"references": [[], ["a"], ["a", "b"]], "x": list(FEATURES)}, list("abc"))
    graph = load(table)
    assert (set(edges(graph)), graph.feature_count) == ({"a-b", "a-c", "b-c"}, 2)


@pytest.mark.parametrize("form", [np.array, sp.csr_array, sp.coo_matrix])
def test_matrices(edges, form):
    assert edges(load(form(PATH))) == {"0-1": 2, "1-2": 1}
    graph = load((form(PATH), form(FEATURES), np.array(["x", None, "y"], object)))
    assert (graph.edge_count, graph.feature_count, graph.classes) == (2, 2, ("x", "y"))
    alone = load((form(FEATURES), pd.Series([0, 1, 1])))
    assert (alone.edge_count, alone.feature_count, alone.classes) == (0, 2, ("0", "1"))


def test_pairs_of_numbers_are_edges(edges):
    assert set(edges(load(np.array([[0, 1, 2], [1, 2, 3]])))) == {"0-1", "1-2", "2-3"}


@pytest.fixture
def ogb(tmp_path):
    parts = {
        "raw/edge": "0,1\n1,2\n2,3\n", "raw/num-node-list": "5\n", "raw/num-edge-list": "3\n",
        "raw/node-feat": "0.5,1\n1.5,2\n2,3\n3,1\n0.1,9\n", "raw/node-label": "0\n1\n0\n1\nnan\n",
        "mapping/labelidx2category": "label idx,category\n0,graphs\n1,biology\n",
        "split/time/train": "0\n1\n", "split/time/valid": "2\n", "split/time/test": "3\n",
        "split/random/train": "2\n3\n", "split/random/valid": "0\n", "split/random/test": "1\n",
    }  # fmt: skip
    for name, text in parts.items():
        (path := tmp_path / f"{name}.csv.gz").parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(text.encode()))
    (tmp_path / "RELEASE_v1.txt").write_text("This is the first release.")
    return tmp_path


def test_an_ogb_folder(ogb):
    graph = load(ogb, split="time")
    assert (graph.node_count, graph.edge_count, graph.feature_count) == (5, 3, 2)
    assert list(graph.class_names(graph.truth)) == ["graphs", "biology"] * 2 + [None]
    assert list(graph.split.roles) == [1, 1, 2, 3, 0]
    assert load(str(ogb / "raw")).split.name == "The split 'random', of 'random', 'time'"
    with pytest.raises(InputError, match="no split 'space'; it has 'random', 'time'"):
        load(ogb, split="space")


def test_one_of_several_splits_can_be_chosen():
    masks = np.array([[1, 0, 0], [0, 1, 0]], bool)
    stream = io.BytesIO()
    np.savez(stream, edges=[[0, 1], [1, 2]], node_labels=[0, 1, 0], train_masks=masks)
    pyg = SimpleNamespace(edge_index=None, y=np.array([0, 1, 0]), train_mask=masks.T)
    table = pd.DataFrame(
        {
            "class": list("xyx"),
            "split_0": ["train", "test", "test"],
            "split_1": ["test", "train", "test"],
        }
    )
    for source in (File("g.npz", stream.getvalue()), pyg, table):
        for choice, node in ((None, 0), (1, 1), ("1", 1)):
            graph = load(source, split=choice)
            assert list(np.flatnonzero(graph.split.roles == Role.TRAIN)) == [node]
            assert not graph.feature_count
        with pytest.raises(InputError, match="no split '2'"):
            load(source, split=2)
    assert load(table, split="split_1").split.name == "The split in 'split_1'"


@pytest.mark.parametrize(
    ("source", "options"),
    [
        *(
            (each, {})
            for each in (None, 3, [], {"a": 1}, b"a,b", "", "a\0b.csv", [[0, 1]], pd.DataFrame())
        ),
        *((each, {}) for each in (np.arange(3), np.zeros((0, 0)), np.ones((2, 2, 2)), -PATH)),
        *((each, {}) for each in (np.array([["a", "b"]]), (PATH, FEATURES[:2]), (PATH, "cora"))),
        ("karate", {"colour": "red"}),
        ("karate", {"split": 1}),
        ("karate", {"progress": True}),
        *(
            (pd.DataFrame({"id": [1]}), {name: 3.5})
            for name in (
                "class_column",
                "node_columns",
                "derived_edges",
                "encoding",
                "split",
                "swap_tables",
            )
        ),
    ],
)
def test_a_wrong_argument_is_an_input_error(source, options):
    with pytest.raises(InputError):
        load(source, **options)


def test_labels_as_a_series_or_a_list_of_ids():
    graph = load("karate")
    named, labels = labels_from(graph, pd.Series({0: "A", 33: "B", 5: None}))
    assert (list(labels.train), named.class_counts()["A"]) == ([0, 33], 1)
    same, labels = labels_from(graph, [0, "33"])
    assert (list(labels.train), same is graph) == ([0, 33], True)
    for wrong in (3, [[0]], {0: ["A"]}, ["nobody"], pd.DataFrame({"id": [0]})):
        with pytest.raises(InputError):
            labels_from(graph, wrong)
