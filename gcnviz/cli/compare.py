"""Compare methods over label budgets, damage and seeds, paired on the same labels."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from gcnviz.cli.arguments import (
    add_json,
    add_settings,
    add_source,
    add_validation,
    given_settings,
    load_source,
    positive,
)
from gcnviz.core.cores import usable_cores
from gcnviz.core.errors import InputError
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import SPECS, Settings, unread_notes

if TYPE_CHECKING:
    from gcnviz.experiments.pools import Pool
    from gcnviz.experiments.results import Results
    from gcnviz.experiments.sweep import Sweep

_DEFAULT_METHODS = ("lp", "mlp", "gcn")
_PER_CLASS_TO_SELECT = 5
_MOST_WORKERS, _RUNS_A_WORKER = 8, 15


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--methods",
        type=_list_of(_one_of(METHODS)),
        action="extend",
        metavar="A,B",
        help=f"any of {', '.join(METHODS)}; default: {','.join(_DEFAULT_METHODS)}",
    )
    what.add_argument(
        "--preset", metavar="NAME", help="a paper's experiment: gcn-table, edge-deletion or knn-lds"
    )
    parser.add_argument(
        "--labels-per-class",
        type=_list_of(positive),
        action="extend",
        metavar="K,K",
        help="label K random nodes of each class; default: the labels that train uses",
    )
    parser.add_argument(
        "--edges-kept",
        dest="shares",
        type=_list_of(_share),
        action="extend",
        metavar="X,X",
        help="shares of the edges to keep, from 0 to 1; default: 1",
    )
    parser.add_argument(
        "--edges-added",
        dest="added",
        type=_list_of(_share),
        action="extend",
        metavar="X,X",
        help="random edges to add for each edge of the graph, from 0 to 2; default: 0",
    )
    parser.add_argument(
        "--select",
        type=_list_of(_one_of(("random", "suggested"))),
        action="extend",
        metavar="HOW",
        help="random, suggested or both: set test nodes aside, then choose K labels per class at "
        f"random, or as many in all by suggestion; K defaults to {_PER_CLASS_TO_SELECT}",
    )
    add_validation(parser)
    parser.add_argument(
        "--runs", type=positive, default=5, metavar="N", help="seeds for each row; default: 5"
    )
    parser.add_argument(
        "--workers",
        type=positive,
        metavar="N",
        help="processes to train in; default: one for a short sweep, else one a core, up to "
        f"{_MOST_WORKERS}",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="train on this Dask cluster")
    add_json(parser)
    axes = ("method", "edges_kept", "edges_added")
    add_settings(parser, [name for name in SPECS if name not in axes])


def run(arguments: Namespace) -> None:
    from concurrent.futures import BrokenExecutor

    from tqdm.auto import tqdm

    from gcnviz.experiments.results import Results
    from gcnviz.experiments.running import run_sweep

    results = Results(_sweep(arguments))
    total = len(results.sweep.cells)
    methods = [each.method for each in results.sweep.contenders]
    for note in unread_notes(methods, given_settings(arguments)):
        print(note, file=sys.stderr)
    try:
        with _pool(results.sweep, arguments) as pool, tqdm(total=total, unit="run") as bar:
            for _ in run_sweep(results, pool):
                if fresh := len(results.outcomes) - bar.n:
                    bar.update(fresh)
    except BrokenExecutor:
        raise InputError("the workers were lost: a process died, or the cluster closed") from None
    finally:
        # However the sweep ends, Ctrl-C included, what has finished is printed.
        if results.outcomes:
            _print(results, arguments)
    errors = [each.error for each in results.outcomes.values()]
    if all(errors):
        raise InputError(f"no run succeeded: {errors[0]}")


def _sweep(arguments: Namespace) -> "Sweep":
    from gcnviz.experiments.presets import PRESETS
    from gcnviz.experiments.sweep import Contender, Sweep

    methods = tuple(map(Contender, arguments.methods or _DEFAULT_METHODS))
    shares: tuple[float, ...] = (1.0,)
    if arguments.preset is not None:
        if arguments.preset not in PRESETS:
            raise InputError(
                f"preset must be one of {', '.join(PRESETS)}, not {arguments.preset!r}"
            )
        methods, shares = PRESETS[arguments.preset].methods, PRESETS[arguments.preset].edges_kept
    budgets = arguments.labels_per_class or ([_PER_CLASS_TO_SELECT] if arguments.select else [])
    return Sweep(
        settings=Settings(**given_settings(arguments)),
        graph=load_source(arguments),
        methods=methods,
        labels_per_class=tuple(budgets),
        edges_kept=tuple(arguments.shares or shares),
        edges_added=tuple(arguments.added or [0.0]),
        select=tuple(arguments.select or ()),
        runs=arguments.runs,
        validation=arguments.validation,
    )


def _pool(sweep: "Sweep", arguments: Namespace) -> "AbstractContextManager[Pool]":
    from gcnviz.experiments import pools

    if arguments.scheduler is not None:
        return pools.on_cluster(sweep.graph, arguments.scheduler)
    workers = min(arguments.workers or _workers_worth_starting(sweep), len(sweep.cells))
    return pools.in_processes(sweep.graph, workers) if workers > 1 else pools.in_thread(sweep.graph)


def _workers_worth_starting(sweep: "Sweep") -> int:
    """Each loads PyTorch and a copy of the graph, which takes as long as a few short runs."""
    runs = sum(10 if METHODS[cell.contender.method].learns_edges else 1 for cell in sweep.cells)
    return min(usable_cores(), _MOST_WORKERS, runs // _RUNS_A_WORKER)


def _print(results: "Results", arguments: Namespace) -> None:
    from gcnviz.experiments.presets import published_note

    finished, total = len(results.outcomes), len(results.sweep.cells)
    if finished < total:
        print(f"Stopped after {finished:,} of {total:,} runs.", file=sys.stderr)
    note = published_note(arguments.preset, results.sweep.graph) if arguments.preset else ""
    if arguments.json:
        notes = [note] if note else []
        print(
            json.dumps({"rows": results.summary(), "finished": finished == total, "notes": notes})
        )
    else:
        print(f"{_as_text(results)}\n{note}".rstrip())


def _as_text(results: "Results") -> str:
    from gcnviz.experiments import report

    header, blocks = report.header(results), []
    for condition in results.sweep.conditions:
        rows = results.rows(condition)
        title = f"With {results.sweep.describe(condition)}"
        if answer := report.answer(rows):
            title += f": {answer.headline}. {answer.detail}"
        lines = [(list(header), ""), *(report.line(results, row) for row in rows)]
        widths = [max(len(cells[at]) for cells, _ in lines) for at in range(len(header))]
        blocks.append(title)
        for cells, remark in lines:
            padded = [
                cell.ljust(width) if name in report.WORD_COLUMNS else cell.rjust(width)
                for name, cell, width in zip(header, cells, widths, strict=False)
            ]
            blocks.append("  ".join(["", *padded, remark]).rstrip())
        blocks.append("")
    return "\n".join([*blocks, report.key_to_table(results)])


def _list_of(parse: Callable[[str], Any]) -> Callable[[str], list[Any]]:
    return lambda text: [parse(item.strip()) for item in text.strip(", ").split(",")]


def _one_of(choices: Collection[str]) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in choices:
            raise ArgumentTypeError(f"must be one of {', '.join(choices)}, not {text!r}")
        return text.lower()

    return parse


def _share(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise ArgumentTypeError(f"must be a number, such as 0.5, not {text!r}") from None
