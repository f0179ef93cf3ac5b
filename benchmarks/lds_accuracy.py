"""Test accuracy of LDS and kNN-LDS at their defaults, beside the GCN on the same labels."""

from collections.abc import Iterator
from typing import Any

import gcnviz
from benchmarks import common
from gcnviz.core.graph import Graph
from gcnviz.core.published import KNN_LDS_PAPER, LDS_PAPER

SEEDS_ON_TABLES = 20
"""Wine, Cancer and Digits get more seeds, to show any run that collapses."""


def accuracies(graph: Graph, seeds: int, method: str, **options: Any) -> list[float]:
    """Every method fits the labels that LDS fits."""
    options |= {"fit_validation": True} if method == "gcn" else {}
    return common.test_accuracies(graph, seeds, method=method, device="cpu", **options)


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


TABLES = {"lds": lds_table, "knn": knn_table}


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
