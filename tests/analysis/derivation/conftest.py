import numpy as np
import pytest
import scipy.sparse as sp

KINDS = ("plain", "weighted", "disconnected", "bipartite", "partly bipartite")


def _connected(rng, size, bipartite=False, weighted=False):
    """A path, to hold it together, and random edges; a triangle too unless it is bipartite."""
    upper = np.triu(rng.random((size, size)) < 0.15, 1) | np.eye(size, k=1, dtype=bool)
    if bipartite:
        upper &= np.add.outer(np.arange(size), np.arange(size)) % 2 == 1
    else:
        upper[0, 2] = True
    upper = upper * (rng.uniform(0.2, 3, upper.shape) if weighted else 1.0)
    return upper + upper.T


@pytest.fixture(params=[(kind, seed) for kind in KINDS for seed in range(3)], ids=str)
def case(request):
    return request.param


@pytest.fixture
def adjacency(case):
    """A seeded random graph of each kind that the lesson's statements must hold on."""
    kind, seed = case
    rng = np.random.default_rng(seed)
    alone = np.zeros((1, 1))
    blocks = {
        "plain": [_connected(rng, 20)],
        "weighted": [_connected(rng, 20, weighted=True)],
        "disconnected": [_connected(rng, 12, weighted=True), alone, _connected(rng, 7)],
        "bipartite": [_connected(rng, 20, bipartite=True, weighted=True)],
        "partly bipartite": [_connected(rng, 12), alone, _connected(rng, 7, bipartite=True)],
    }[kind]
    return sp.csr_array(sp.block_diag(blocks).toarray())


@pytest.fixture
def signal(adjacency, case):
    return np.random.default_rng(case[1] + 100).normal(size=adjacency.shape[0])
