"""Flags that several commands share."""

import io
import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import gcnviz
from gcnviz.core.settings import DEFAULTS, SPECS

if TYPE_CHECKING:
    from gcnviz.core.graph import Graph


def add_source(parser: ArgumentParser, required: bool = True) -> None:
    # A source's names, and θ in the help, may not exist in the terminal's encoding.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser.add_argument(
        "source",
        metavar="SOURCE",
        nargs="+" if required else "*",
        help="a catalogue name such as cora, citeseer, pubmed or karate; the files, folder or "
        "archive of one graph; or a saved .gcnviz file",
    )
    group = parser.add_argument_group("reading tables (each is chosen from the data if left out)")
    group.add_argument(
        "--class-column", metavar="NAME", help="the column that holds the classes; '' for none"
    )
    for table, roles in (
        ("node", "id, class, title, name, text, references, split, number, category or ignore"),
        ("edge", "source, target, weight or ignore"),
    ):
        group.add_argument(
            f"--{table}-column",
            type=_column_role,
            action="append",
            metavar="NAME=ROLE",
            help=f"use a column of the {table} table as {roles}; may be repeated",
        )
    group.add_argument(
        "--derived-edges",
        metavar="KIND,KIND",
        help="edges to add to the file's own: shared-references, text-neighbours, or none",
    )
    group.add_argument(
        "--add-absent-nodes",
        action=BooleanOptionalAction,
        help="whether an edge to a node that the node table lacks adds that node, or is dropped",
    )
    group.add_argument(
        "--swap-tables", action="store_true", help="exchange the node table and the edge table"
    )
    group.add_argument(
        "--split", metavar="WHICH", help="one of several splits: its number from 0, or its name"
    )
    add_encoding(group)


def add_encoding(parser: Any) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="of the text, such as cp1252 or gbk")


def source_options(arguments: Namespace) -> dict[str, Any]:
    """The keywords for `gcnviz.load` or `gcnviz.open`."""
    return {
        "class_column": arguments.class_column,
        "node_columns": arguments.node_column and dict(arguments.node_column),
        "edge_columns": arguments.edge_column and dict(arguments.edge_column),
        "derived_edges": arguments.derived_edges,
        "add_absent_nodes": arguments.add_absent_nodes,
        "swap_tables": arguments.swap_tables,
        "split": arguments.split,
        "encoding": arguments.encoding,
    }


def load_source(arguments: Namespace) -> "Graph":
    return gcnviz.load(arguments.source, **source_options(arguments))


def _column_role(text: str) -> tuple[str, str]:
    name, _, role = text.rpartition("=")
    if not name or not role:
        raise ArgumentTypeError(f"must be a column's name, = and a role, not {text!r}")
    return name.strip(), role.strip().lower()


def add_validation(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--validation", type=int, metavar="N", help="use N random nodes as validation labels"
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_settings(parser: ArgumentParser, names: Iterable[str] = SPECS) -> None:
    group = parser.add_argument_group("settings")
    for name in names:
        spec, default = SPECS[name], DEFAULTS[name]
        flag = "--" + name.replace("_", "-")
        if isinstance(default, bool):
            group.add_argument(flag, action=BooleanOptionalAction, help=spec.help)
        else:
            group.add_argument(
                flag,
                type=type(default),
                choices=spec.choices,
                metavar=None if spec.choices else "N" if isinstance(default, int) else "X",
                help=f"{spec.help} Default: {default}.",
            )


def given_settings(arguments: Namespace) -> dict[str, Any]:
    return {
        name: value
        for name, value in vars(arguments).items()
        if name in SPECS and value is not None
    }


def positive(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number, 1 or more, not {text!r}")
    return int(text)
