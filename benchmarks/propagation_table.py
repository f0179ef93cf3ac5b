"""Every row of the GCN paper's propagation table, on the Planetoid splits, beside its figure."""

import statistics

from benchmarks import common
from gcnviz.core.graph import Graph
from gcnviz.core.methods import METHODS
from gcnviz.core.published import GCN_PAPER
from gcnviz.core.settings import PROPAGATIONS

TOLERANCE = 1.5
"""Points below the published figure at which a row counts as missed."""


def cell(row: str, name: str, graph: Graph, seeds: int) -> str:
    options = {"propagation": row} if row in PROPAGATIONS else {"method": row}
    accuracies = common.test_accuracies(graph, seeds, device="cpu", **options)
    published = GCN_PAPER[row][name.lower()]
    missed = 100 * statistics.fmean(accuracies) < published - TOLERANCE
    return f"{common.mean_and_spread(accuracies)} ({published}){' missed' if missed else ''}"


def main() -> None:
    arguments = common.parser(__doc__, seeds=10).parse_args()
    graphs = common.planetoid_graphs(arguments.cora)
    titles = PROPAGATIONS | METHODS
    common.print_table(
        ["test accuracy, % (published)", *graphs],
        (
            [titles[row], *(cell(row, *each, arguments.seeds) for each in graphs.items())]
            for row in GCN_PAPER
        ),
    )


if __name__ == "__main__":
    main()
