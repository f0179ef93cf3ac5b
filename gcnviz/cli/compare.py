"""Compare methods over label budgets, damage and seeds, paired on the same labels."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Collection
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
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import SPECS, Settings, unread_notes
from gcnviz.experiments import defaults

if TYPE_CHECKING:
    from gcnviz.experiments.results import Results


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "--methods",
        type=_list_of(_one_of(METHODS)),
        action="extend",
        metavar="A,B",
        help=f"any of {', '.join(METHODS)}; default: {','.join(defaults.METHODS)}",
    )
    what.add_argument(
        "--preset",
        type=str.lower,
        metavar="NAME",
        help="a paper's experiment: gcn-table, edge-deletion or knn-lds",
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
        f"random, or as many in all by suggestion; K defaults to {defaults.PER_CLASS_TO_SELECT}",
    )
    add_validation(parser)
    parser.add_argument(
        "--runs",
        type=positive,
        default=defaults.RUNS,
        metavar="N",
        help=f"seeds for each row; default: {defaults.RUNS}",
    )
    parser.add_argument(
        "--workers",
        type=positive,
        metavar="N",
        help="processes to train in; default: one for a short sweep, else one a core, up to "
        f"{defaults.MOST_WORKERS}",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="train on this Dask cluster")
    add_json(parser)
    axes = ("method", "edges_kept", "edges_added")
    add_settings(parser, [name for name in SPECS if name not in axes])


def run(arguments: Namespace) -> None:
    from gcnviz.experiments.comparing import fill, planned
    from gcnviz.experiments.results import Results

    settings = Settings(**given_settings(arguments))
    sweep = planned(
        load_source(arguments),
        settings,
        methods=arguments.methods,
        preset=arguments.preset,
        labels_per_class=arguments.labels_per_class,
        edges_kept=arguments.shares,
        edges_added=arguments.added,
        select=arguments.select,
        validation=arguments.validation,
        runs=arguments.runs,
    )
    for note in unread_notes([each.method for each in sweep.contenders], given_settings(arguments)):
        print(note, file=sys.stderr)
    results = Results(sweep)
    try:
        fill(results, arguments.workers, arguments.scheduler, progress=True)
    finally:
        # However the sweep ends, Ctrl-C included, what has finished is printed.
        if results.outcomes:
            _print(results, arguments)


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
    from gcnviz.experiments.comparing import verdict

    header, blocks = report.header(results), []
    for condition in results.sweep.conditions:
        rows = results.rows(condition)
        lines = [(list(header), ""), *(report.line(results, row) for row in rows)]
        widths = [max(len(cells[at]) for cells, _ in lines) for at in range(len(header))]
        blocks.append(verdict(results, condition))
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
