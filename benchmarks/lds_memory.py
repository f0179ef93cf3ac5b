"""Peak resident memory of a whole default run, loading included, each in a process of its own."""

import resource
import sys
from argparse import ArgumentParser
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np

import gcnviz
from benchmarks import common
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import pick
from gcnviz.core.methods import METHODS, edge_learners

MANY_LABELS = 10_000
_BYTES_A_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(source: str, method: str, label_count: int | None) -> list[str]:
    """On the graph's default labels, or on this many drawn at random."""
    graph, labels = gcnviz.load(source), None
    if label_count is not None:
        known = np.flatnonzero(graph.truth != UNKNOWN)
        labels = pick(graph, np.random.default_rng(0).permutation(known)[:label_count])
    run = gcnviz.train(graph, method, labels=labels, device="cpu", progress=False)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * _BYTES_A_UNIT
    counts = (f"{each:,}" for each in (graph.node_count, graph.edge_count, run.labels_fitted))
    accuracy = "" if run.test_accuracy is None else f"{100 * run.test_accuracy:.1f}"
    return [graph.name, METHODS[method].title, *counts, f"{peak / 1e9:.2f} GB", accuracy]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("graphs", nargs="*", help="large graphs to measure after PubMed")
    parser.add_argument("--methods", nargs="+", choices=edge_learners(), default=edge_learners())
    arguments = parser.parse_args()
    cases = [("pubmed", None)]
    cases += [(source, count) for source in arguments.graphs for count in (None, MANY_LABELS)]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        common.print_table(
            ["graph", "method", "nodes", "edges", "labels fitted", "peak memory", "test accuracy"],
            (
                pool.submit(measure, source, method, count).result()
                for method in arguments.methods
                for source, count in cases
            ),
        )


if __name__ == "__main__":
    main()
