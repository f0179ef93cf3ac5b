"""The Planetoid files of Yang et al. 2016: `ind.NAME.x`, `.y`, `.tx`, `.ty` and the rest."""

import hashlib
from dataclasses import replace

import numpy as np
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role, Split
from gcnviz.datasets.builder import build_graph
from gcnviz.datasets.catalogue.credits import CITESEER, CORA, PLANETOID_SPLIT, PUBMED
from gcnviz.datasets.files import File
from gcnviz.datasets.readers.pickles import unpickle

PARTS = ("y", "tx", "ty", "allx", "ally", "graph", "test.index")
VALIDATION_SIZE = 500
SPLIT_NAME = "The Planetoid split"

CLASS_NAMES = {
    "cora": (
        "Theory",
        "Reinforcement Learning",
        "Genetic Algorithms",
        "Neural Networks",
        "Probabilistic Methods",
        "Case Based",
        "Rule Learning",
    ),
    "citeseer": ("AI", "ML", "IR", "DB", "Agents", "HCI"),
    "pubmed": ("Diabetes experimental", "Diabetes type 2", "Diabetes type 1"),
}
CREDITS = {"cora": CORA, "citeseer": CITESEER, "pubmed": PUBMED}
# A folder is recognised by its classes and split, since files can be renamed or edited.
FINGERPRINTS = {
    "0d277744a61310d0": "cora",
    "9e21e7cba32a854f": "citeseer",
    "08fc2e408db59174": "pubmed",
}


def read(files: list[File]) -> Graph:
    name, parts = _parts(files)
    try:
        features, labels, roles, edges = _arrays(name, parts)
    except InputError:
        raise
    except (ValueError, TypeError, AttributeError, IndexError, OverflowError) as error:
        raise InputError(f"{name}: the Planetoid files do not fit together ({error})") from error

    published_as = FINGERPRINTS.get(fingerprint(labels, roles))
    names = CLASS_NAMES[published_as] if published_as else range(labels.max() + 1)
    graph = build_graph(
        name,
        range(len(labels)),
        edges[:, 0],
        edges[:, 1],
        matrix=features,
        classes=np.array([*names, None], dtype=object)[labels],
        split=Split(SPLIT_NAME if published_as else "The source's split", roles, published_as),
    )
    if published_as is None:
        return graph
    return replace(graph, credit=f"{CREDITS[published_as]} {PLANETOID_SPLIT}")


def fingerprint(labels: np.ndarray, roles: np.ndarray) -> str:
    return hashlib.sha256(np.concatenate([labels, roles]).astype("<i2").tobytes()).hexdigest()[:16]


def _parts(files: list[File]) -> tuple[str, dict[str, File]]:
    names = sorted({file.name.split(".")[1] for file in files})
    if len(names) > 1:
        raise InputError(f"these are the Planetoid files of {' and '.join(names)}; give one graph")
    parts = {file.name.split(".", 2)[-1]: file for file in files}
    if missing := [f"ind.{names[0]}.{part}" for part in PARTS if part not in parts]:
        raise InputError(f"{names[0]}: the Planetoid files lack {', '.join(missing)}")
    return names[0], parts


def _arrays(
    name: str, parts: dict[str, File]
) -> tuple[sp.csr_array, np.ndarray, np.ndarray, np.ndarray]:
    """Features, class numbers, roles and edges, with the rows in node order."""
    y, tx, ty, allx, ally, neighbours = (unpickle(parts[part]) for part in PARTS[:-1])
    tested = np.array(parts["test.index"].data.split(), dtype=np.int64)
    # Rows of `tx` and `ty` belong to the nodes in `test.index`. Nodes in the gaps have no row.
    owners = np.concatenate([np.arange(len(ally)), tested])
    size = max(int(owners.max()), *neighbours) + 1
    limits.NODES.check(size, name)
    limits.EDGES.check(sum(map(len, neighbours.values())), name)
    if len(np.unique(owners)) < len(owners) or owners.min() < 0:
        raise ValueError("test.index repeats a node")

    rows = sp.vstack([sp.csr_array(allx), sp.csr_array(tx)]).tocoo()
    one_hot = np.vstack([ally, ty])
    if not rows.shape[0] == len(one_hot) == len(owners):
        raise ValueError("their numbers of rows differ")
    features = sp.csr_array((rows.data, (owners[rows.row], rows.col)), (size, rows.shape[1]))
    labels = np.full(size, UNKNOWN)
    labels[owners] = np.where(one_hot.any(axis=1), one_hot.argmax(axis=1), UNKNOWN)

    roles = np.zeros(size, np.uint8)
    roles[: min(len(y) + VALIDATION_SIZE, len(ally))] = Role.VALIDATION
    roles[: len(y)] = Role.TRAIN
    roles[tested] = Role.TEST
    edges = [(node, other) for node, others in neighbours.items() for other in others]
    return features, labels, roles, np.array(edges, np.int64).reshape(-1, 2)
