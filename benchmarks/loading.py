"""Load time and memory against size, and how quickly oversized input is refused.

Each load runs in a fresh process, on seeded synthetic files. Sizes are multiples of PubMed's
19,717 nodes and 44,324 edges. `--large` adds 500,000 nodes with 5 million edges, and `--limit`
a graph at the stated limits.
"""

import argparse
import gzip
import json
import multiprocessing
import resource
import tempfile
import time
import zipfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.datasets import load

PUBMED_NODES, PUBMED_EDGES = 19_717, 44_324
WRITERS = {
    "graphml": nx.write_graphml,
    "gexf": nx.write_gexf,
    "gml": nx.write_gml,
    "net": nx.write_pajek,
    "json": lambda network, path: path.write_text(json.dumps(nx.node_link_data(network))),
}
KINDS = ("csv", "xlsx", "npz", *WRITERS, "papers")
OVERSIZED = ("gzip", "zip", "array", "edges", "nodes")


def write(kind: str, folder: Path, nodes: int, edges: int) -> None:
    rng = np.random.default_rng(0)
    pairs, classes = rng.integers(nodes, size=(edges, 2)), rng.integers(5, size=nodes)
    if kind in ("csv", "xlsx"):
        save = pd.DataFrame.to_csv if kind == "csv" else pd.DataFrame.to_excel
        measurements = pd.DataFrame(rng.normal(size=(nodes, 4)).round(3)).add_prefix("m")
        save(measurements.assign(topic=classes), folder / f"nodes.{kind}", index_label="id")
        listing = pd.DataFrame(pairs, columns=["source", "target"])
        listing["weight"] = rng.integers(1, 9, edges)
        save(listing, folder / f"edges.{kind}", index=False)
    elif kind == "npz":
        features = rng.random((nodes, 500), np.float32) < 0.1
        np.savez(folder / "graph.npz", edges=pairs, node_labels=classes, node_features=features)
    elif kind == "papers":
        # Titles of 12 words and 20 references to outside works, so that both kinds are derived.
        words, works = rng.zipf(1.3, (nodes, 12)) % 20_000, rng.zipf(1.1, (nodes, 20)) % (5 * nodes)
        papers = {
            "title": [" ".join(f"w{word}" for word in row) for row in words],
            "references": ["|".join(f"W{work}" for work in row) for row in works],
        }
        pd.DataFrame(papers).to_csv(folder / "papers.csv", index_label="id")
    else:
        network = nx.Graph()
        network.add_nodes_from((node, {"topic": f"t{c}"}) for node, c in enumerate(classes))
        network.add_edges_from(pairs.tolist())
        WRITERS[kind](network, folder / f"graph.{kind}")


def write_oversized(kind: str, folder: Path) -> None:
    if kind == "gzip":
        part = gzip.compress(bytes(100_000_000))
        (folder / "edges.csv.gz").write_bytes(part * (10 * limits.BYTES.most // 100_000_000))
    elif kind == "zip":
        archive = zipfile.ZipFile(folder / "graph.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        with archive, archive.open("edges.csv", "w") as member:
            for _ in range(11):
                member.write(bytes(limits.BYTES.most // 10))
    elif kind == "array":
        header = {"descr": "<f4", "fortran_order": False, "shape": (10**6, 10**6)}
        with zipfile.ZipFile(folder / "graph.npz", "w") as archive, archive.open("x.npy", "w") as x:
            np.lib.format.write_array_header_1_0(x, header)
    elif kind == "edges":
        rows = "123456,654321\n" * (limits.EDGES.most + 1000)
        (folder / "edges.csv").write_text("source,target\n" + rows)
    else:
        write("csv", folder, limits.NODES.most + 1000, 10)


def measure(folder: Path) -> str:
    import sklearn.feature_extraction.text  # noqa: F401  Imports are not part of the load.

    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    try:
        graph = load(folder)
        outcome = f"{graph.node_count:,} nodes, {graph.adjacency.nnz // 2:,} edges"
    except InputError as error:
        outcome = f"refused: {error}"
    seconds = time.process_time() - start
    megabytes = (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024
    return f"{seconds:7.2f} CPU s {megabytes:6.0f} MB  {outcome}"


def run(title: str, writer: Callable[..., None], kind: str, *sizes: int) -> None:
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as name,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool,
    ):
        pool.submit(writer, kind, Path(name), *sizes).result()
        print(f"{title:<14}{pool.submit(measure, Path(name)).result()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="*", choices=KINDS, default=KINDS)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--limit", action="store_true")
    arguments = parser.parse_args()
    for kind in arguments.kinds:
        for times in (1, 10):
            run(f"{kind} x{times}", write, kind, times * PUBMED_NODES, times * PUBMED_EDGES)
    if arguments.large:
        run("csv large", write, "csv", 500_000, 5_000_000)
    if arguments.limit:
        run("csv at limit", write, "csv", limits.NODES.most, limits.EDGES.most)
    for kind in OVERSIZED:
        run(f"past: {kind}", write_oversized, kind)


if __name__ == "__main__":
    main()
