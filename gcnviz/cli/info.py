"""Describe a graph, and what loading it did."""

import json
from argparse import ArgumentParser, Namespace

from gcnviz.cli.arguments import add_json, add_source, load_source


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    from gcnviz.datasets import describe

    graph = load_source(arguments)
    facts = describe(graph)
    if arguments.json:
        print(json.dumps(facts))
        return
    print(
        f"{graph.name}: {facts['nodes']:,} nodes, {facts['edges']:,} edges, "
        f"{facts['features']:,} features, {len(facts['classes'])} classes"
    )
    for name, count in facts["classes"].items():
        print(f"{count:>9,}  {name}")
    for note in facts["notes"]:
        print(f"- {note}")
