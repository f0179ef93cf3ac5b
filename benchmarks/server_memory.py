"""A server's resident memory over many runs: by one visitor, and by a new visitor each time."""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.common import print_table
from tests.server.visitor import Visitor
from tests.serving import serving

QUERIES = {"GCN": "graph=cora", "LDS": "graph=cora&method=lds&rounds=2&updates=5"}


def megabytes(query: str, runs: int, one_visitor: bool) -> Iterator[str]:
    """After each fifth of the runs. Every run has labels of its own."""
    with TemporaryDirectory() as home, serving(Path(home)) as address, ExitStack() as visit:
        (server,) = psutil.Process().children()
        for run in range(runs):
            if run == 0 or not one_visitor:
                visit.close()
                visitor = visit.enter_context(Visitor(address, query))
            visitor.label(1000 + run)
            visitor.press("train")
            visitor.result()
            if (run + 1) % (runs // 5) == 0:
                yield f"{server.memory_info().rss / 1e6:,.0f}"


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    runs = parser.parse_args().runs
    print_table(
        ["MB after run", *(str(runs // 5 * fifth) for fifth in range(1, 6))],
        (
            [f"{name}, {who}", *megabytes(query, runs, who == "one visitor")]
            for who in ("one visitor", "a new visitor each run")
            for name, query in QUERIES.items()
        ),
    )
