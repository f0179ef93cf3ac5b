import io
import pickle
import zipfile
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Role
from gcnviz.datasets import load


def npz(**arrays):
    stream = io.BytesIO()
    np.savez(stream, **arrays)
    return {"g.npz": stream.getvalue()}


def planetoid(features, labels, neighbours, train, known, tested, protocol=2):
    one_hot = np.eye(labels.max() + 1, dtype=np.int32)[labels]
    parts = {
        "y": one_hot[:train],
        "allx": sp.csr_matrix(features[:known]),
        "ally": one_hot[:known],
        "tx": sp.csr_matrix(features[tested]),
        "ty": one_hot[tested],
        "graph": defaultdict(list, neighbours),
    }
    files = {f"ind.toy.{part}": pickle.dumps(value, protocol) for part, value in parts.items()}
    return files | {"ind.toy.test.index": "\n".join(map(str, tested))}


def toy_planetoid(protocol=2):
    labels = np.array([0, 1, 0, 1, 0, 0])
    return planetoid(np.eye(6) * 3, labels, {0: [1, 5], 4: [3]}, 2, 3, [5, 3], protocol)


@pytest.mark.parametrize("protocol", [2, 4])
def test_planetoid_test_rows_go_to_their_nodes_and_gaps_have_no_class(read, edges, protocol):
    graph = read(toy_planetoid(protocol))
    assert list(graph.truth) == [0, 1, 0, 1, UNKNOWN, 0]
    np.testing.assert_array_equal(graph.features.toarray(), np.diag([1, 1, 1, 1, 0, 1]))
    assert list(graph.split.roles) == [1, 1, 2, 3, 0, 3]
    assert graph.split.published_as is None
    assert edges(graph) == {"0-1": 1, "0-5": 1, "3-4": 1}


def test_a_planetoid_folder_is_recognised_by_its_content(read):
    bundled = load("citeseer")
    order = ["AI", "ML", "IR", "DB", "Agents", "HCI"]
    labels = np.array([order.index(name or "AI") for name in bundled.class_names(bundled.truth)])
    tested = np.flatnonzero(bundled.split.roles == Role.TEST)
    graph = read(planetoid(bundled.features, labels, {0: [1]}, 120, 2312, tested))
    assert graph.split.published_as == "citeseer"
    assert graph.class_counts() == bundled.class_counts()
    assert (
        read(planetoid(bundled.features, labels, {0: [1]}, 60, 2312, tested)).split.published_as
        is None
    )


def test_a_pickle_cannot_run_code(refusal, tmp_path):
    class Touch:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    assert "ind.toy.y" in refusal(toy_planetoid() | {"ind.toy.y": pickle.dumps(Touch())})
    assert "pickle" in refusal(npz(edges=np.array([Touch()], dtype=object)))
    assert not (tmp_path / "ran").exists()


def test_damaged_planetoid_files(refusal):
    files = toy_planetoid()
    assert "ind.toy.tx" in refusal(files | {"ind.toy.tx": files["ind.toy.tx"][:50]})
    assert "do not fit" in refusal(files | {"ind.toy.test.index": "5"})
    assert "limit" in refusal(files | {"ind.toy.test.index": "5 99999999999"})
    del files["ind.toy.graph"]
    assert "lack ind.toy.graph" in refusal(files)


def test_linqs(read, refusal, edges, classes):
    files = {
        "t.content": "007\t1\t1\t0\tCase_Based\n7\t0\t0\t1\tTheory\n",
        "t.cites": "007\t7\n7\tgone\n",
    }
    graph = read(files)
    assert (edges(graph), classes(graph)) == ({"007-7": 1}, {"007": "Case Based", "7": "Theory"})
    np.testing.assert_array_equal(graph.features.toarray(), [[0.5, 0.5, 0], [0, 0, 1]])
    assert "Dropped 1 citation of 1 paper that t.content does not list." in graph.notes
    assert "t.content, row 3" in refusal(files | {"t.content": files["t.content"] + "8\t0\t1"})


def test_npz_edge_layout(read, edges):
    masks = np.array([[1, 0, 0], [0, 1, 0]], bool)
    measurements = np.array([[1.0, 10], [2, 20], [3, 60]])
    graph = read(
        npz(
            edges=[[0, 1], [1, 2], [2, 2]],
            node_labels=[30, 4, -1],
            node_features=measurements,
            train_masks=masks,
        )
    )
    assert edges(graph) == {"0-1": 1, "1-2": 1}
    assert graph.class_counts() == {"30": 1, "4": 1}
    assert list(graph.split.roles) == [Role.TRAIN, Role.TEST, Role.TEST]
    expected = (measurements - measurements.mean(axis=0)) / measurements.std(axis=0)
    np.testing.assert_allclose(graph.features.toarray(), expected, atol=1e-6)


SPARSE = {"adj_data": [2.0], "adj_indices": [1], "adj_indptr": [0, 1, 1], "adj_shape": [2, 2]}


def test_npz_sparse_layout(read, edges, classes):
    graph = read(npz(**SPARSE, labels=[1, 0], class_names=["z", "y"], node_names=["a\n", "b\n"]))
    assert (edges(graph), classes(graph)) == ({"a-b": 2}, {"a": "y", "b": "z"})
    assert graph.features.shape == (2, 0)


@pytest.mark.parametrize(
    ("arrays", "expected"),
    [
        (SPARSE | {"adj_shape": [10**10, 10**10]}, "limit"),
        (SPARSE | {"adj_indices": [7]}, "damaged"),
        (SPARSE | {"adj_data": [-1.0]}, "negative"),
        (SPARSE | {"labels": [0, 1, 0]}, "3 classes for 2 nodes"),
        ({"edges": [[0, 10**10]]}, "limit"),
        ({"edges": [[0, 5]], "node_labels": [0, 1]}, "numbered 0 to 1"),
        ({"edges": [[0, 1]], "node_labels": [0.5, 1.7]}, "not classes"),
        ({"other": [1]}, "expected an array named 'edges'"),
    ],
)
def test_npz_refusals(refusal, arrays, expected):
    assert expected in refusal(npz(**arrays))


def test_an_array_declared_vast_is_refused_unread(refusal):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive, archive.open("edges.npy", "w") as member:
        header = {"descr": "<i8", "fortran_order": False, "shape": (10**11, 2)}
        np.lib.format.write_array_header_1_0(member, header)
    assert "limit" in refusal({"g.npz": stream.getvalue()})


def test_pyg_masks_are_honoured(edges):
    import torch

    data = SimpleNamespace(
        edge_index=torch.tensor([[0, 1], [1, 2]]),
        x=torch.eye(4, requires_grad=True),
        y=torch.tensor([[0], [1], [1], [0]]),
        train_mask=torch.tensor([True, False, False, False]),
        val_mask=torch.tensor([False, True, False, False]),
        test_mask=torch.tensor([False, False, True, False]),
    )
    graph = load(data)
    assert (graph.node_count, edges(graph)) == (4, {"0-1": 1, "1-2": 1})
    assert list(graph.split.roles) == [Role.TRAIN, Role.VALIDATION, Role.TEST, Role.NONE]
    data.test_mask = data.train_mask
    with pytest.raises(InputError, match="both the train and the test mask"):
        load(data)
