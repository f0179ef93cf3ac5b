"""Train a model and report its accuracy on the held-out nodes."""

import json
import statistics
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import gcnviz
from gcnviz.cli.arguments import (
    add_json,
    add_settings,
    add_source,
    given_settings,
    load_source,
    positive,
)
from gcnviz.settings import METHODS, Settings

if TYPE_CHECKING:
    from gcnviz.runs.run import Run


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    labels = parser.add_mutually_exclusive_group()
    labels.add_argument(
        "--labels-per-class", type=positive, metavar="K", help="label K random nodes of each class"
    )
    parser.add_argument(
        "--validation", type=int, metavar="N", help="use N random nodes as validation labels"
    )
    parser.add_argument(
        "--runs", type=positive, default=1, metavar="N", help="train with N consecutive seeds"
    )
    parser.add_argument("--out", type=Path, metavar="DIR", help="write the results to this folder")
    add_json(parser)
    add_settings(parser)


def run(arguments: Namespace) -> None:
    given = given_settings(arguments)
    settings = Settings(**given)
    graph = load_source(arguments)
    rows = []
    for seed in range(settings.seed, settings.seed + arguments.runs):
        result = gcnviz.train(
            graph,
            labels_per_class=arguments.labels_per_class,
            validation=arguments.validation,
            **given | {"seed": seed},
        )
        if not rows:
            for note in result.task.notes:
                print(note, file=sys.stderr)
        rows.append(_row(result))
    scores = [row["test_accuracy"] for row in rows if row["test_accuracy"] is not None]
    report = {
        "method": settings.method,
        "device": result.device,
        "test_accuracy": statistics.fmean(scores) if scores else None,
        "runs": rows,
    }
    print(json.dumps(report) if arguments.json else _as_text(report, scores))


def _row(result: "Run") -> dict[str, Any]:
    return {
        "seed": result.settings.seed,
        "test_accuracy": result.test_accuracy,
        "labels_fitted": result.labels_fitted,
        "labels_stopping": result.labels_stopping,
        "steps": result.steps,
        "seconds": result.seconds,
    }


def _as_text(report: dict[str, Any], scores: list[float]) -> str:
    lines = [f"{METHODS[report['method']]} on {report['device']}"]
    for row in report["runs"]:
        score = row["test_accuracy"]
        lines.append(
            f"seed {row['seed']}: "
            + ("no classes held out to test on" if score is None else f"test accuracy {score:.1%}")
            + f"; {row['labels_fitted']:,} labels fitted, {row['labels_stopping']:,} for stopping;"
            + f" {row['steps']} steps in {row['seconds']:.2f} s"
        )
    if len(scores) > 1:
        spread = statistics.stdev(scores)
        lines.append(f"mean {report['test_accuracy']:.1%}, standard deviation {spread:.1%}")
    return "\n".join(lines)
