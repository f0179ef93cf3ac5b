"""Citation-like graphs of any size, on which nothing was tuned."""

from pathlib import Path

import numpy as np
import scipy.sparse as sp

_CLASSES, _EDGES_A_NODE, _WORDS, _WORDS_A_NODE = 8, 4, 512, 16


def write_generated(folder: Path, nodes: int) -> Path:
    """Most edges stay in a class and many stay nearby; a fifth of the words are the class's own."""
    rng = np.random.default_rng(2027)
    classes = np.arange(nodes) * _CLASSES // nodes
    sources = np.repeat(np.arange(nodes), _EDGES_A_NODE)
    distances = np.exp(rng.uniform(0, np.log(nodes / _CLASSES), len(sources))).astype(int)
    nearby = (sources + rng.choice([-1, 1], len(sources)) * distances) % nodes
    targets = np.where(rng.random(len(sources)) < 0.85, nearby, rng.permutation(nearby))
    words = rng.integers(_WORDS, size=(nodes, _WORDS_A_NODE))
    topical = words - words % _CLASSES + classes[:, None]
    words = np.where(rng.random(words.shape) < 0.2, topical, words)
    writers = np.repeat(np.arange(nodes), _WORDS_A_NODE)
    matrices = {
        "adj": sp.csr_array((np.ones(len(sources), bool), (sources, targets)), (nodes, nodes)),
        "attr": sp.csr_array((np.ones(words.size), (writers, words.ravel())), (nodes, _WORDS)),
    }
    arrays = {
        f"{name}_{part}": getattr(matrix.astype(np.float32), part)
        for name, matrix in matrices.items()
        for part in ("data", "indices", "indptr", "shape")
    }
    path = folder / f"generated-{nodes}.npz"
    np.savez(path, labels=classes, **arrays)
    return path
