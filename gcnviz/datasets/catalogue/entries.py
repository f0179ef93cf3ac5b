"""The graphs that load by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gcnviz.core.graph import Graph, Role, Split, encode_classes
from gcnviz.core.paths import DATA
from gcnviz.datasets.builder import build_graph
from gcnviz.datasets.catalogue import credits
from gcnviz.datasets.catalogue.download import Progress, Remote, fetch
from gcnviz.datasets.files import File
from gcnviz.datasets.readers import npz, planetoid
from gcnviz.datasets.scaling import compact, standardise

GITHUB = "https://raw.githubusercontent.com"
WEBKB = (
    f"{GITHUB}/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/"
)
SEEDED_SPLIT = "A seeded split of Planetoid's size"


@dataclass(frozen=True)
class Entry:
    title: str
    description: str
    credit: str
    read: Callable[..., Graph]
    """Takes the downloaded files, if there are any."""
    remote: Remote | None = None

    @property
    def downloads(self) -> bool:
        return self.remote is not None


def load_entry(name: str, progress: Progress | None = None) -> Graph:
    entry = CATALOGUE[name]
    if entry.remote is None:
        graph = entry.read()
    else:
        paths = fetch(name, entry.remote, progress)
        graph = entry.read(*(File(path.name, path.read_bytes()) for path in paths))
    return replace(graph, name=name, credit=entry.credit)


def _bundled(name: str, split_name: str) -> Graph:
    graph = npz.read(File(f"{name}.npz", (DATA / f"{name}.npz").read_bytes()))
    assert graph.split is not None
    published_as = name if split_name == planetoid.SPLIT_NAME else None
    return replace(graph, split=Split(split_name, graph.split.roles, published_as))


def _cora_ml(file: File) -> Graph:
    """Its class names share a long path, of which the last part tells them apart."""
    graph = npz.read(file)
    short = [name.rpartition("/")[2].replace("_", " ") for name in graph.class_names(graph.truth)]
    classes, truth = encode_classes(short)
    return replace(graph, classes=classes, truth=truth)


def _karate() -> Graph:
    import networkx as nx

    club = nx.karate_club_graph()
    sources, targets = np.array(club.edges).T
    classes = [side for _, side in club.nodes(data="club")]
    return build_graph("karate", club.nodes, sources, targets, classes=classes)


def _from_scikit_learn(loader: str, train: int, validation: int) -> Graph:
    """A table of measurements with no edges, and the label counts of Franceschi et al. 2019."""
    from sklearn import datasets

    table = getattr(datasets, loader)()
    order = np.random.default_rng(0).permutation(len(table.target))
    # Taking one node of each class in turn puts every class among the few training labels.
    shuffled = table.target[order]
    turn = (np.eye(shuffled.max() + 1)[shuffled].cumsum(axis=0))[np.arange(len(order)), shuffled]
    order = order[np.argsort(turn, kind="stable")]
    roles = np.full(len(order), Role.TEST, np.uint8)
    roles[order[: train + validation]] = Role.VALIDATION
    roles[order[:train]] = Role.TRAIN
    nothing = np.empty(0, np.int64)
    return build_graph(
        loader,
        range(len(order)),
        nothing,
        nothing,
        features=compact(standardise(table.data)),
        feature_names=[str(name) for name in table.feature_names],
        classes=table.target_names[table.target],
        split=Split("A seeded split with the LDS paper's label counts", roles),
        notes=["Features are standardised."],
    )


CATALOGUE: dict[str, Entry] = {
    "cora": Entry(
        "Cora",
        "2,708 machine-learning papers on 7 topics, joined by citations, with a seeded split.",
        credits.CORA,
        partial(_bundled, "cora", SEEDED_SPLIT),
    ),
    "citeseer": Entry(
        "Citeseer",
        "3,327 computer-science papers in 6 fields, sparsely cited, with the Planetoid split.",
        f"{credits.CITESEER} {credits.PLANETOID_SPLIT}",
        partial(_bundled, "citeseer", planetoid.SPLIT_NAME),
    ),
    "pubmed": Entry(
        "PubMed",
        "19,717 papers on 3 kinds of diabetes, joined by citations, with the Planetoid split.",
        f"{credits.PUBMED} {credits.PLANETOID_SPLIT}",
        partial(_bundled, "pubmed", planetoid.SPLIT_NAME),
    ),
    "karate": Entry(
        "Karate club",
        "34 members of a club that split in two. No features, and small enough to follow by eye.",
        credits.KARATE,
        _karate,
    ),
    "wine": Entry(
        "Wine",
        "178 wines of 3 cultivars, with 13 measurements each and no edges.",
        credits.WINE,
        partial(_from_scikit_learn, "load_wine", 10, 20),
    ),
    "cancer": Entry(
        "Breast cancer",
        "569 tumours, benign or malignant, with 30 measurements each and no edges.",
        credits.CANCER,
        partial(_from_scikit_learn, "load_breast_cancer", 10, 20),
    ),
    "digits": Entry(
        "Digits",
        "1,797 handwritten digits of 8 by 8 pixels, with no edges.",
        credits.DIGITS,
        partial(_from_scikit_learn, "load_digits", 50, 100),
    ),
    "cora-planetoid": Entry(
        "Cora (Planetoid)",
        "Cora with the Planetoid split, on which published accuracies are measured.",
        f"{credits.CORA} {credits.PLANETOID_SPLIT}",
        lambda *files: planetoid.read(list(files)),
        Remote(
            f"{GITHUB}/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/",
            {
                "ind.cora.allx": (
                    257_305,
                    "9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543",
                ),
                "ind.cora.ally": (
                    47_959,
                    "2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71",
                ),
                "ind.cora.graph": (
                    59_847,
                    "58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d",
                ),
                "ind.cora.test.index": (
                    5_000,
                    "297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875",
                ),
                "ind.cora.tx": (
                    148_025,
                    "b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a",
                ),
                "ind.cora.ty": (
                    28_135,
                    "41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad",
                ),
                "ind.cora.y": (
                    4_054,
                    "94465c14eb53e04ca262198dcbb2521ee8af60fb3f3d546cd6ca24a511b0e7d1",
                ),
            },
        ),
    ),
    "cora-ml": Entry(
        "Cora-ML",
        "2,995 machine-learning papers on 7 topics, with the words behind its features.",
        credits.CORA_ML,
        _cora_ml,
        Remote(
            f"{GITHUB}/danielzuegner/gnn-meta-attack/982d900d05f19f0bd061b8d4988310bd7baa5f91/data/",
            {
                "cora_ml.npz": (
                    1_620_832,
                    "ffbe4e64857dc6bf38f1877e4312559a064df84b59d0f32f938717de5d5af0fd",
                ),
            },
        ),
    ),
    "texas": Entry(
        "Texas",
        "183 university web pages whose links mostly join different classes.",
        credits.WEBKB,
        npz.read,
        Remote(
            WEBKB,
            {
                "texas.npz": (
                    28_586,
                    "b164b99e6c3d43e4ab07488ec59bd8c815f90cbc1bd4cf425ce587d2b534d844",
                ),
            },
        ),
    ),
    "wisconsin": Entry(
        "Wisconsin",
        "251 university web pages whose links mostly join different classes.",
        credits.WEBKB,
        npz.read,
        Remote(
            WEBKB,
            {
                "wisconsin.npz": (
                    41_672,
                    "2543c89838cfc75f737f7c4664cc1d097f8268602c20b2d1bd4f21407df9c074",
                ),
            },
        ),
    ),
}
