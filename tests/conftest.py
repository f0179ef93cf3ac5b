import sys

import numpy as np
import pytest
import scipy.sparse as sp
import torch

from gcnviz.core.graph import Graph, undirected


def planted_graph(node_count=90, class_count=3, seed=0, weighted=False):
    """Classes that both the edges and the word counts reveal, with some noise in each."""
    rng = np.random.default_rng(seed)
    truth = np.arange(node_count) % class_count
    alike = truth[:, None] == truth
    chance = np.where(alike, 4 * class_count / node_count, 0.5 / node_count)
    sources, targets = np.nonzero(np.triu(rng.random(alike.shape) < chance, 1))
    weights = rng.uniform(0.2, 3, len(sources)) if weighted else None
    topical = truth[:, None] == np.arange(30) % class_count
    words = rng.random(topical.shape) < np.where(topical, 0.4, 0.1)
    features = words / words.sum(axis=1, keepdims=True).clip(min=1)
    return Graph(
        name="planted",
        ids=np.array([f"n{index}" for index in range(node_count)], dtype=object),
        adjacency=undirected(sources, targets, node_count, weights),
        features=sp.csr_array(features.astype(np.float32)),
        classes=tuple(f"class {index}" for index in range(class_count)),
        truth=truth,
    )


@pytest.fixture
def planted():
    """Makes small graphs: `planted(node_count=90, class_count=3, seed=0, weighted=False)`."""
    return planted_graph


@pytest.fixture(params=["cpu", "cuda"])
def device(request):
    if request.param == "cuda" and not torch.cuda.is_available():
        pytest.skip("no CUDA device")
    return torch.device(request.param)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test writes to the real home, and none leaves `AppTest`'s script as the main module,
    which worker processes would then run.
    """
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    monkeypatch.setenv("GCNVIZ_HOME", str(tmp_path / "gcnviz-home"))
    return tmp_path / "gcnviz-home"
