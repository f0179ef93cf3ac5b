"""What the benchmark scripts share."""

import statistics
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import gcnviz
from gcnviz.core.graph import Graph


def parser(description: str | None, seeds: int | None = None) -> ArgumentParser:
    """A parser with `--cora`, and `--seeds` if a default is given."""
    made = ArgumentParser(description=description)
    made.add_argument(
        "--cora",
        default="cora-planetoid",
        metavar="SOURCE",
        help="Cora with the Planetoid split: a folder of its files, or by default a download",
    )
    if seeds is not None:
        made.add_argument("--seeds", type=int, default=seeds)
    return made


def planetoid_graphs(cora: str) -> dict[str, Graph]:
    sources = {"Cora": cora, "Citeseer": "citeseer", "PubMed": "pubmed"}
    return {name: gcnviz.load(source) for name, source in sources.items()}


def test_accuracies(graph: Graph, seeds: int, **options: Any) -> list[float]:
    """The test accuracy of `gcnviz.train` with these options, for seeds 0, 1, ..."""
    runs = (gcnviz.train(graph, seed=seed, progress=False, **options) for seed in range(seeds))
    return [run.test_accuracy for run in runs if run.test_accuracy is not None]


def mean_and_spread(accuracies: Sequence[float]) -> str:
    """Percentages, as mean ± standard deviation."""
    spread = statistics.stdev(accuracies) if len(accuracies) > 1 else 0
    return f"{100 * statistics.fmean(accuracies):.1f} ± {100 * spread:.1f}"


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The median wall-clock time of `work`."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A Markdown table, printed row by row as the rows come."""
    print("|", " | ".join(header), "|")
    print("|" + "---|" * len(header))
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
