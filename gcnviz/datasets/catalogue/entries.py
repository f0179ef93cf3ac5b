"""The graphs that load by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph, Role, Split, encode_classes
from gcnviz.core.paths import DATA
from gcnviz.datasets.builder import Choice, build_graph
from gcnviz.datasets.catalogue import credits, remotes
from gcnviz.datasets.catalogue.download import Progress, Remote, fetch
from gcnviz.datasets.files import File
from gcnviz.datasets.readers import delimited, npz, planetoid
from gcnviz.datasets.tables.assembly import build
from gcnviz.datasets.tables.pairing import pair
from gcnviz.datasets.tables.roles import propose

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


def load_entry(name: str, progress: Progress | None = None, split: Choice = None) -> Graph:
    entry = CATALOGUE[name]
    if split is not None:
        if entry.read is not npz.read:
            raise InputError(f"{name} has no splits to choose from")
        entry = replace(entry, read=partial(npz.read, split=split))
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


def _ieee_vis(file: File) -> Graph:
    """`Vis` is the earlier name of the track `SciVis`."""
    tables = pair(delimited.read(file))
    assert tables.nodes is not None
    cells = tables.nodes.cells.replace({"Conference": {"Vis": "SciVis"}})
    cells = cells.loc[:, ~cells.columns.str.contains("deprecated")]
    tables = replace(tables, nodes=replace(tables.nodes, cells=cells, original=None))
    return build(tables, propose(tables, class_column="Conference"))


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
        matrix=table.data,
        feature_names=[str(name) for name in table.feature_names],
        classes=table.target_names[table.target],
        split=Split("A seeded split with the LDS paper's label counts", roles),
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
        remotes.CORA,
    ),
    "cora-ml": Entry(
        "Cora-ML",
        "2,995 machine-learning papers on 7 topics, with the words behind its features.",
        credits.CORA_ML,
        _cora_ml,
        remotes.CORA_ML,
    ),
    "ieee-vis": Entry(
        "IEEE VIS",
        "2,752 visualisation papers of 1990 to 2015 in 3 tracks, with titles and abstracts.",
        credits.IEEE_VIS,
        _ieee_vis,
        remotes.IEEE_VIS,
    ),
    "texas": Entry(
        "Texas",
        "183 university web pages whose links mostly join different classes.",
        credits.WEBKB,
        npz.read,
        remotes.TEXAS,
    ),
    "wisconsin": Entry(
        "Wisconsin",
        "251 university web pages whose links mostly join different classes.",
        credits.WEBKB,
        npz.read,
        remotes.WISCONSIN,
    ),
}
