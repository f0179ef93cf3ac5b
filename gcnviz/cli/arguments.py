"""Flags that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import gcnviz
from gcnviz.settings import DEFAULTS, SPECS

if TYPE_CHECKING:
    from gcnviz.graph import Graph


def add_source(parser: ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        nargs="+" if required else "*",
        help="a catalogue name such as cora, citeseer, pubmed or karate, or the files, folder or "
        "archive of one graph",
    )
    parser.add_argument("--class-column", metavar="NAME", help="the column that holds the classes")


def load_source(arguments: Namespace) -> "Graph":
    return gcnviz.load(arguments.source, class_column=arguments.class_column)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def add_settings(parser: ArgumentParser, names: Iterable[str] = SPECS) -> None:
    group = parser.add_argument_group("settings")
    for name in names:
        spec, default = SPECS[name], DEFAULTS[name]
        flag = "--" + name.replace("_", "-")
        if isinstance(default, bool):
            group.add_argument(flag, action="store_true", default=None, help=spec.help)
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
