"""Train a model and report its accuracy on the held-out nodes."""

import json
import statistics
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gcnviz.cli.arguments import (
    add_json,
    add_settings,
    add_source,
    add_validation,
    given_settings,
    load_source,
    positive,
    source_options,
)
from gcnviz.core.settings import Settings, unread_notes

if TYPE_CHECKING:
    from gcnviz.core.graph import Graph
    from gcnviz.core.labels import Labels
    from gcnviz.training.run import Run


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    add_labels(parser)
    parser.add_argument(
        "--runs", type=positive, default=1, metavar="N", help="train with N consecutive seeds"
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="DIR",
        help="write predictions.csv, run.gcnviz and, for LDS, edges.csv to this folder; each run "
        "after the first goes in DIR/seed-S",
    )
    add_json(parser)
    add_settings(parser)


def add_labels(parser: ArgumentParser) -> None:
    labels = parser.add_mutually_exclusive_group()
    labels.add_argument(
        "--labels-per-class", type=positive, metavar="K", help="label K random nodes of each class"
    )
    labels.add_argument(
        "--labels", type=Path, metavar="FILE", help="a table of id, and optionally class and role"
    )
    add_validation(parser)


def run(arguments: Namespace) -> None:
    from gcnviz.api import train_chosen
    from gcnviz.core.labels import choose_labels
    from gcnviz.export.folder import write_results

    graph, labels, settings, source = open_work(arguments)
    seeds = range(settings.seed, settings.seed + arguments.runs)
    replace(settings, seed=seeds[-1])  # Refused now if out of bounds, and not after the other runs.
    folders = _prepare_folders(arguments, seeds)

    unread = unread_notes([settings.method], given_settings(arguments))
    rows: list[dict[str, Any]] = []
    said: set[str] = set()
    for seed in seeds:
        chosen = choose_labels(
            graph, seed, arguments.labels_per_class, arguments.validation, labels
        )
        result = train_chosen(graph, chosen, replace(settings, seed=seed), unread)
        if folders:
            write_results(folders[seed], result, source)
        for note in _notes(result):
            if note not in said:
                print(note, file=sys.stderr)
                said.add(note)
        if not arguments.json:
            heading = [] if rows else [f"{settings.definition.title} on {result.device}"]
            print(
                *heading,
                _score(result),
                *(_by_class(result) if arguments.runs == 1 else []),
                *_verdict(result),
                sep="\n",
                flush=True,
            )
        rows.append(_row(result))

    scores = [row["test_accuracy"] for row in rows if row["test_accuracy"] is not None]
    mean = statistics.fmean(scores) if scores else None
    mean_f1 = (
        statistics.fmean(row["macro_f1"] for row in rows if "macro_f1" in row) if scores else None
    )
    if arguments.json:
        report = {"method": settings.method, "device": result.device, "test_accuracy": mean}
        report["macro_f1"] = mean_f1
        print(json.dumps(report | {"runs": rows}))
    elif len(scores) > 1:
        print(f"mean {mean:.1%}, standard deviation {statistics.stdev(scores):.1%}")
        print(f"mean macro F1 {mean_f1:.1%}")
    if folders:
        print(f"The results are in {arguments.out}.", file=sys.stderr)


def open_work(arguments: Namespace) -> tuple["Graph", "Labels | None", Settings, str | None]:
    """The graph, the labels of `--labels`, the settings, and the graph's name in the catalogue."""
    from gcnviz import api
    from gcnviz.datasets import read_labels

    given = given_settings(arguments)
    settings = Settings(**given)  # A bad flag is refused before a slow load.
    if saved := api.read_saved(arguments.source, **source_options(arguments)):
        graph, settings, source = (
            api.labelled_graph(saved),
            replace(saved.settings, **given),
            saved.source,
        )
    else:
        graph, source = load_source(arguments), api.catalogue_name(arguments.source)
    if arguments.labels is None:
        return graph, None, settings, source
    return *read_labels(graph, arguments.labels), settings, source


def _prepare_folders(arguments: Namespace, seeds: range) -> dict[int, Path]:
    from gcnviz.export.folder import prepare_folder

    if arguments.out is None:
        return {}
    out = arguments.out.expanduser()
    folders = {seed: out if seed == seeds[0] else out / f"seed-{seed}" for seed in seeds}
    inputs = [Path(each).expanduser() for each in (*arguments.source, arguments.labels) if each]
    for folder in folders.values():
        prepare_folder(folder, inputs)
    return folders


def _notes(result: "Run") -> list[str]:
    from gcnviz.core.published import GCN_PAPER, published_accuracy, published_split

    graph, labels = result.graph, result.labels
    notes = [*graph.notes, *result.notes]
    is_benchmark = graph.name in GCN_PAPER["lp"] or (graph.split and graph.split.published_as)
    if (figure := published_accuracy(graph, labels, result.settings)) is not None:
        notes.append(f"The published accuracy for this experiment is {figure:.1%}.")
    elif is_benchmark and published_split(graph, labels) is None:
        notes.append(
            "These labels are not the Planetoid split, so the accuracy is not comparable with "
            "published figures."
        )
    return notes


def _score(result: "Run") -> str:
    scores = result.scores
    return (
        f"seed {result.settings.seed}: "
        + ("no classes held out to test on" if scores is None else f"test {scores}")
        + f"; {result.labels_fitted:,} labels fitted, {result.labels_stopping:,} for stopping;"
        + f" {result.steps} steps in {result.seconds:.2f} s"
    )


def _by_class(result: "Run") -> list[str]:
    if result.scores is None:
        return []
    table = result.scores.by_class
    width = max(len("class"), *map(len, table["class"]))
    return [
        f"  {'class':<{width}}    nodes  precision  recall      F1",
        *(
            f"  {name:<{width}}  {nodes:>7,}  {precision:>9.1%}  {recall:>6.1%}  {f1:>6.1%}"
            for name, nodes, _, precision, recall, f1 in table.itertuples(index=False)
        ),
    ]


def _verdict(result: "Run") -> list[str]:
    """Whether learning edges helped. It trains the baselines."""
    from gcnviz.experiments.verdict import judge

    if result.theta is None or result.test_accuracy is None:
        return []
    verdict = judge(result)
    width = max(len(each.name) for each in verdict.baselines)
    return [
        f"  {verdict.headline}",
        *(
            f"    {each.name:<{width}}  {each.figure:6.1%}  {each.labels:,} labels fitted"
            for each in (verdict.learner, *verdict.baselines)
        ),
        f"  Against the GCN on the same labels it fixes {len(verdict.fixed):,} and breaks "
        f"{len(verdict.broken):,} of the test nodes"
        + (", which could be chance." if verdict.could_be_chance else "."),
    ]


def _row(result: "Run") -> dict[str, Any]:
    return {
        "seed": result.settings.seed,
        "test_accuracy": result.test_accuracy,
        **(result.scores.summary() if result.scores else {}),
        "labels_fitted": result.labels_fitted,
        "labels_stopping": result.labels_stopping,
        "steps": result.steps,
        "seconds": result.seconds,
        "notes": result.notes,
    }
