"""Test accuracy of LDS, kNN-LDS and LDS+ at their defaults, beside the GCN on the same labels."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

import gcnviz
from benchmarks import common
from gcnviz.core.graph import Graph
from gcnviz.core.published import KNN_LDS_PAPER, LDS_PAPER
from gcnviz.models.lds.prior import with_feature_prior
from gcnviz.training.damage import damage

SEEDS_ON_TABLES = 20
"""Wine, Cancer and Digits get more seeds, to show any run that collapses."""
CONDITIONS: dict[str, tuple[dict[str, Any], tuple[str, ...]]] = {
    "all edges": ({}, ("Cora", "Citeseer", "PubMed")),
    "a quarter of the edges": ({"edges_kept": 0.25}, ("Cora", "Citeseer")),
    "5 labels per class": ({"labels_per_class": 5}, ("Cora", "Citeseer")),
}


def accuracies(graph: Graph, seeds: int, method: str, **options: Any) -> list[float]:
    """Every method fits the labels that LDS fits."""
    return common.test_accuracies(
        graph, seeds, method=method, device="cpu", fit_validation=True, **options
    )


def gcn_on_the_prior(graph: Graph, seed: int, edges_kept: float = 1, **options: Any) -> float:
    """A plain GCN on the graph that LDS+ starts from, with θ as edge weights."""
    start = with_feature_prior(damage(graph.adjacency, edges_kept, 0, seed), graph.features)
    options |= {"seed": seed, "device": "cpu", "fit_validation": True, "progress": False}
    accuracy = gcnviz.train(replace(graph, adjacency=start), "gcn", **options).test_accuracy
    assert accuracy is not None
    return accuracy


def lds_table(graphs: dict[str, Graph], seeds: int) -> Iterator[list[Any]]:
    yield ["", "LDS", "published", "GCN, same labels", "GCN, train labels"]
    for name, graph in graphs.items():
        yield [
            name,
            common.mean_and_spread(accuracies(graph, seeds, "lds")),
            LDS_PAPER.get(name.lower(), ""),
            common.mean_and_spread(accuracies(graph, seeds, "gcn")),
            common.mean_and_spread(common.test_accuracies(graph, seeds, device="cpu")),
        ]


def knn_table(graphs: dict[str, Graph], seeds: int) -> Iterator[list[Any]]:
    yield ["", "seeds", "kNN-LDS", "worst seed", "published", "GCN, same labels and graph"]
    tables = [(gcnviz.load(name), name.title()) for name in ("wine", "cancer", "digits")]
    for graph, name in [*tables, *((graphs[name], name) for name in ("Citeseer", "Cora"))]:
        count = seeds if name in graphs else max(seeds, SEEDS_ON_TABLES)
        lds, gcn = (accuracies(graph, count, method, edges_kept=0) for method in ("lds", "gcn"))
        yield [
            name,
            count,
            common.mean_and_spread(lds),
            f"{100 * min(lds):.1f}",
            KNN_LDS_PAPER[name.lower()],
            common.mean_and_spread(gcn),
        ]


def plus_table(graphs: dict[str, Graph], seeds: int) -> Iterator[list[Any]]:
    yield ["", "GCN", "GCN on the prior", "LDS+, θ fixed", "LDS+", "LDS+ less GCN"]
    for condition, (options, names) in CONDITIONS.items():
        for name in names:
            graph = graphs[name]
            gcn = accuracies(graph, seeds, "gcn", **options)
            prior = [gcn_on_the_prior(graph, seed, **options) for seed in range(seeds)]
            # With no step on θ, one update a round is as good as thirty.
            fixed = accuracies(graph, seeds, "lds-plus", outer_rate=0, updates=1, **options)
            plus = accuracies(graph, seeds, "lds-plus", **options)
            columns = gcn, prior, fixed, plus, np.subtract(plus, gcn).tolist()
            yield [f"{name}, {condition}", *map(common.mean_and_spread, columns)]


TABLES = {"lds": lds_table, "knn": knn_table, "plus": plus_table}


def main() -> None:
    parser = common.parser(__doc__, seeds=5)
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    arguments = parser.parse_args()
    graphs = common.planetoid_graphs(arguments.cora)
    for name in arguments.tables:
        rows = TABLES[name](graphs, arguments.seeds)
        common.print_table(next(rows), rows)


if __name__ == "__main__":
    main()
