"""The `gcnviz` command. Each subcommand imports what it needs only once it runs."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from gcnviz.cli import compare, edges, info, predict, projects, serve, suggest, train
from gcnviz.core.errors import InputError

_COMMANDS = {
    "serve": serve,
    "info": info,
    "train": train,
    "predict": predict,
    "suggest": suggest,
    "edges": edges,
    "compare": compare,
    "projects": projects,
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    parser = _Parser(
        prog="gcnviz",
        description="Explore label propagation and learned graph structure. "
        "With no command, open the dashboard.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, command in _COMMANDS.items():
        command.configure(
            commands.add_parser(name, help=command.__doc__, description=command.__doc__)
        )
    try:
        arguments = parser.parse_args(words)
        _COMMANDS[arguments.command].run(arguments)
    except (InputError, OSError) as error:
        print("gcnviz:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
