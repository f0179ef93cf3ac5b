"""Times the uncached layout beside openTSNE on the same affinities, and prints a Markdown table.

    python -m benchmarks.layout [SOURCE...] [--repeats N]

Purity is the share of each node's 15 nearest on screen that have its class. Both methods lay out
the whole graph on one thread. openTSNE runs its default schedule from its own spectral start.
gcnviz's time and purity include moving overlapping nodes apart and packing the small components,
which it orders by their features; openTSNE does neither.
"""

from argparse import ArgumentParser
from collections.abc import Callable

import numpy as np
from openTSNE import TSNE
from openTSNE.affinity import PrecomputedAffinities
from scipy.sparse import csr_matrix
from scipy.spatial import KDTree
from threadpoolctl import threadpool_limits

from benchmarks.common import print_table, seconds
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.datasets import load
from gcnviz.drawing.layout import layout
from gcnviz.drawing.layout.tsne import affinities

NEIGHBOURS = 15


def open_tsne(graph: Graph) -> np.ndarray:
    given = PrecomputedAffinities(csr_matrix(affinities(graph.adjacency)), normalize=False)
    return np.asarray(TSNE(initialization="spectral", random_state=0).fit(affinities=given))


def purity(positions: np.ndarray, truth: np.ndarray) -> float:
    positions, truth = positions[truth != UNKNOWN], truth[truth != UNKNOWN]
    _, nearest = KDTree(positions).query(positions, k=range(2, NEIGHBOURS + 2))
    return float((truth[nearest] == truth[:, None]).mean())


def measure(
    method: Callable[[Graph], np.ndarray], graph: Graph, repeats: int
) -> tuple[float, float]:
    """Median seconds, and purity."""
    results = []
    with threadpool_limits(1):
        taken = seconds(lambda: results.append(method(graph)), repeats)
    return taken, purity(results[0], graph.truth)


def row(graph: Graph, repeats: int) -> list[str]:
    ours, our_purity = measure(layout, graph, repeats)
    theirs, their_purity = measure(open_tsne, graph, repeats)
    times = [f"{ours:.2f}", f"{theirs:.2f}", f"{theirs / ours:.1f}"]
    return [graph.name, *times, f"{our_purity:.3f}", f"{their_purity:.3f}"]


def compare(sources: list[str], repeats: int) -> None:
    print_table(
        ["graph", "gcnviz (s)", "openTSNE (s)", "times faster", "gcnviz purity", "openTSNE purity"],
        (row(load(source), repeats) for source in sources),
    )


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=["cora", "pubmed"], metavar="SOURCE")
    parser.add_argument("--repeats", type=int, default=3)
    compare(**vars(parser.parse_args()))
