"""Classing unseen nodes with a finished run, against training again with them in the graph.

A fifth of the nodes is unseen: at random on Cora and Citeseer, and the latest on IEEE VIS. Both
runs have the same labels, 20 a class and 500 for validation, all among the seen nodes.
"""

import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import gcnviz
from benchmarks.common import mean_and_spread, parser, print_table
from gcnviz import datasets
from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.core.labels import Labels, choose_labels, pick
from gcnviz.core.settings import Settings
from gcnviz.training.train import Training

METHODS = ("lp", "mlp", "gcn", "lds", "lds-plus")


def without(graph: Graph, unseen: np.ndarray) -> Graph:
    seen = np.setdiff1d(np.arange(graph.node_count), unseen)
    return replace(
        graph,
        ids=graph.ids[seen],
        adjacency=graph.adjacency[seen][:, seen],
        features=graph.features[seen],
        truth=graph.truth[seen],
        attributes=pd.DataFrame(index=range(len(seen))),
        split=None,
    )


def accuracies(seen: Graph, whole: Graph, source: object, method: str, seed: int) -> list[float]:
    labels = choose_labels(seen, seed, per_class=20, validation=500)
    run = gcnviz.train(seen, method, labels=labels, seed=seed, progress=False)
    predicted = gcnviz.predict(run, source)
    same = pick(
        whole, *(whole.positions_of(seen.ids[n]) for n in (labels.train, labels.validation))
    )
    again = gcnviz.train(whole, method, labels=same, seed=seed, progress=False)
    nodes = whole.positions_of(predicted["id"])
    known, truth = whole.truth[nodes] != UNKNOWN, whole.class_names(whole.truth[nodes])
    answers = predicted["predicted"].to_numpy(object), whole.class_names(again.predicted[nodes])
    return [float((each == truth)[known].mean()) for each in answers]


def accuracy_rows(ieee: str, methods: list[str], seeds: int) -> Iterator[list[str]]:
    def at_random(name: str) -> Callable[[int], tuple[Graph, Graph, object]]:
        whole = gcnviz.load(name)
        size = whole.node_count
        return lambda seed: (
            without(whole, np.random.default_rng(seed).permutation(size)[: size // 5]),
            whole,
            whole,
        )

    vis = gcnviz.load(ieee)
    papers = vis.attributes.replace({"Conference": {"Vis": "SciVis"}})
    years = pd.to_numeric(papers[datasets.paper_columns(papers.columns)["year"]])
    late = years > years.quantile(0.8)
    by_year = (
        *(
            gcnviz.load(t, class_column="Conference")
            for t in (papers[~late].reset_index(drop=True), papers)
        ),
        papers[late].reset_index(drop=True),
    )
    cases = {"Cora": at_random("cora"), "Citeseer": at_random("citeseer")}
    for name, case in (cases | {"IEEE VIS": lambda _: by_year}).items():
        for method in methods:
            ours, again = np.array([accuracies(*case(s), method, s) for s in range(seeds)]).T
            gap = f"{100 * (ours - again).mean():+.1f}"
            yield [name, method, mean_and_spread(ours), mean_and_spread(again), gap]


def train_only(graph: Graph, labels: Labels, method: str) -> None:
    """Without the baseline that `gcnviz.train` adds for its notes."""
    Training(graph, labels, Settings(method=method)).finish()


def cpu_seconds(work: Callable[..., object], *given: object, **named: object) -> float:
    started = time.process_time()
    work(*given, **named)
    return time.process_time() - started


def speed_rows(methods: list[str]) -> Iterator[list[str]]:
    """Each run is saved and opened first, so that nothing is left over from its training."""
    for method in methods:
        whole = gcnviz.load("pubmed")
        seen = without(whole, np.arange(whole.node_count - 100, whole.node_count))
        options = {"labels_per_class": 20, "validation": 500, "progress": False}
        with tempfile.TemporaryDirectory() as folder:
            gcnviz.save(gcnviz.train(seen, method, **options), Path(folder, "run.gcnviz"))
            run = gcnviz.open(Path(folder, "run.gcnviz")).runs[-1]
        first, later = (cpu_seconds(gcnviz.predict, run, whole) for _ in range(2))
        labels = choose_labels(whole, 0, per_class=20, validation=500)
        again = cpu_seconds(train_only, whole, labels, method)
        times = (f"{each:.2f} s" for each in (again, first, later))
        yield [method, *times, f"{again / first:.0f}", f"{again / later:.0f}"]


def main() -> None:
    options = parser(__doc__, seeds=5)
    options.add_argument("--ieee", default="ieee-vis", metavar="SOURCE")
    options.add_argument("--methods", nargs="*", default=METHODS)
    arguments = options.parse_args()
    if arguments.seeds:
        rows = accuracy_rows(arguments.ieee, arguments.methods, arguments.seeds)
        print_table(["graph", "method", "predict", "trained again", "difference"], rows)
    header = ["method", "training again", "first predict", "later ones", "times", "times later"]
    print_table(header, speed_rows(arguments.methods))


if __name__ == "__main__":
    main()
