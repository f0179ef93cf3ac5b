"""Suggest nodes to label next: the most informative, or those likeliest to be of one class."""

import json
import sys
from argparse import ArgumentParser, Namespace

from gcnviz.cli.arguments import add_json, add_settings, add_source, given_settings, positive
from gcnviz.cli.train import add_labels, open_work
from gcnviz.core.settings import unread_notes


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    add_labels(parser)
    parser.add_argument("--like", metavar="CLASS", help="the nodes likeliest to be of this class")
    parser.add_argument("--count", type=positive, default=10, metavar="N", help="default: 10")
    add_json(parser)
    add_settings(parser)


def run(arguments: Namespace) -> None:
    from gcnviz import api
    from gcnviz.core.labels import choose_labels

    graph, given, settings, _ = open_work(arguments)
    labels = choose_labels(
        graph, settings.seed, arguments.labels_per_class, arguments.validation, given
    )
    for note in unread_notes([settings.method], given_settings(arguments)):
        print(note, file=sys.stderr)
    # With no label there is nothing to train on, and the suggestions only cover the graph.
    work = api.train_chosen(graph, labels, settings, ()) if len(labels.train) else graph
    table = api.suggest(work, arguments.count, like=arguments.like, seed=settings.seed)
    if arguments.json:
        print(json.dumps({"suggestions": json.loads(table.to_json(orient="records"))}))
    elif table.empty:
        print("No node is left to suggest.")
    else:
        print(
            table.to_string(index=False, max_colwidth=70, float_format="{:.2f}".format, na_rep="")
        )
