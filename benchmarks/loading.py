"""Load time and memory against size, and how quickly oversized input is refused.

Each load runs in a fresh process, on seeded synthetic files. Sizes are multiples of PubMed's
19,717 nodes and 44,324 edges; literature exports have 2,000 and 20,000 records.
`--large` adds 500,000 nodes with 5 million edges, and `--limit`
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
EXPORTS = ("wos", "scopus", "openalex")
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


def write_export(kind: str, folder: Path, size: int) -> None:
    """Abstracts of 180 words and 40 references each, all different.

    One reference in 40 stays within the file, which leaves enough papers isolated for both kinds
    of edge to be derived.
    """
    rng = np.random.default_rng(0)
    letters = np.array(list("abcdefghijklmnopqrstuvwxyz"))
    words = np.array(["".join(rng.choice(letters, n)) for n in rng.integers(4, 10, 30_000)], object)
    chances = 1 / (np.arange(len(words)) + 10)
    works = 41 * size
    titles = [" ".join(row) for row in rng.choice(words, (works, 8), p=chances / chances.sum())]
    abstracts = [" ".join(row) for row in rng.choice(words, (size, 180), p=chances / chances.sum())]
    names = [name.title() + "é" for name in rng.choice(words[:3_000], works)]
    years, volumes, pages = rng.integers([1990, 1, 1], [2025, 120, 3_000], (works, 3)).T
    cited = size + np.arange(40 * size).reshape(size, 40)
    cited[:, 0] = rng.integers(size, size=size)
    cited[::4, 0] += size  # These cite nothing in the file.

    def doi(n: int) -> str:
        return f"10.1000/j.example.{n}" if n % 5 else ""

    def record(n: int) -> str | dict[str, object]:
        if kind == "wos":
            references = "\n   ".join(
                f"{names[c]} A, {years[c]}, J EXAMPLE STUD, V{volumes[c]}, P{pages[c]}"
                + (f", DOI {doi(c)}" if doi(c) else "")
                for c in cited[n]
            )
            return (
                f"PT J\nAU {names[n]}, A\nTI {titles[n]}\nAB {abstracts[n]}\nCR {references}\n"
                f"PY {years[n]}\nVL {volumes[n]}\nBP {pages[n]}\nDI {doi(n)}\n"
                f"UT WOS:{n:015}\nER\n\n"
            )
        if kind == "openalex":
            return {
                "id": f"https://openalex.org/W{n}",
                "title": titles[n],
                "abstract_inverted_index": {w: [i] for i, w in enumerate(abstracts[n].split())},
                "referenced_works": [f"https://openalex.org/W{c}" for c in cited[n]],
            }
        references = "; ".join(
            f"{names[c]}, A., Other, B.C., {titles[c]} ({years[c]}) J. Example Stud., "
            f"{volumes[c]}, pp. {pages[c]}-{pages[c] + 9}"
            for c in cited[n]
        )
        values = f"{names[n]} A.", titles[n], years[n], volumes[n], pages[n], doi(n), abstracts[n]
        fields = ("Authors", "Title", "Year", "Volume", "Page start", "DOI", "Abstract")
        return dict(zip(fields, values, strict=True)) | {
            "References": references,
            "EID": f"2-s2.0-{n}",
        }

    records = [*map(record, range(size))]
    if kind == "scopus":
        pd.DataFrame(records).to_csv(folder / "scopus.csv", index=False)
    else:
        text = "".join(records) if kind == "wos" else json.dumps({"results": records})
        (folder / "export.txt").write_text(text, encoding="utf-8")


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
        print(f"{title:<16}{pool.submit(measure, Path(name)).result()}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="*", choices=KINDS, default=KINDS)
    parser.add_argument("--exports", nargs="*", choices=EXPORTS, default=EXPORTS)
    parser.add_argument("--oversized", nargs="*", choices=OVERSIZED, default=OVERSIZED)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--limit", action="store_true")
    arguments = parser.parse_args()
    for kind in arguments.kinds:
        for times in (1, 10):
            run(f"{kind} x{times}", write, kind, times * PUBMED_NODES, times * PUBMED_EDGES)
    for kind in arguments.exports:
        for size in (2_000, 20_000):
            run(f"{kind} {size}", write_export, kind, size)
    if arguments.large:
        run("csv large", write, "csv", 500_000, 5_000_000)
    if arguments.limit:
        run("csv at limit", write, "csv", limits.NODES.most, limits.EDGES.most)
    for kind in arguments.oversized:
        run(f"past: {kind}", write_oversized, kind)


if __name__ == "__main__":
    main()
