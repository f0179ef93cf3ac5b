"""Each feature from Python, in a fresh process so that nothing is cached and memory is its own."""

import multiprocessing
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import gcnviz
from benchmarks.common import seconds
from gcnviz.analysis.explain.network import contributions
from gcnviz.analysis.suggest import suggest
from gcnviz.drawing.layout import layout
from gcnviz.export.folder import write_results

SHORT_LDS: dict[str, Any] = {"rounds": 1, "updates": 10}
MEMORY = "peak memory above the imports, MB"


@cache
def time_python(source: str) -> dict[str, float]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        return child.submit(_measure, source).result()


def _peak_megabytes() -> float:
    """Linux only. `getrusage` would start from the peak of the process that started this one."""
    return int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def _measure(source: str) -> dict[str, float]:
    gcnviz.train(gcnviz.load("karate"), "lds", progress=False, **SHORT_LDS)  # Loads every library.
    before, graphs, runs = _peak_megabytes(), [], {}
    times = {"load": seconds(lambda: graphs.append(gcnviz.load(source)))}
    (graph,) = graphs
    times["layout"] = seconds(lambda: layout(graph))
    for method in ("lp", "mlp", "gcn", "lds", "lds-plus"):
        if method != "mlp" or graph.feature_count:
            options = SHORT_LDS if method == "lds" else {}
            runs[method] = gcnviz.train(graph, method, progress=False, **options)
            times[method] = runs[method].seconds
    run = runs["gcn"]
    times["explain a node"] = seconds(lambda: contributions(run, int(graph.degrees.argmax()), 0))
    times["suggest labels"] = seconds(
        lambda: suggest(graph, run.labels.train, 5, 0, probabilities=run.probabilities)
    )
    with tempfile.TemporaryDirectory() as folder:
        times["write results"] = seconds(lambda: write_results(Path(folder), run, None))
    return times | {MEMORY: _peak_megabytes() - before}
