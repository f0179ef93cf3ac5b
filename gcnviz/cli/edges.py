"""Find doubtful and missing links, with no labels."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import gcnviz
from gcnviz.cli.arguments import (
    add_json,
    add_settings,
    add_source,
    given_settings,
    load_source,
    positive,
)
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import shortened
from gcnviz.core.settings import Settings

_HEADINGS = {
    "missing": "Missing links (θ is a ranking on a chosen scale: how many are missing is unknown)",
    "doubtful": "Doubtful links (θ is the probability that the edge is real)",
    "duplicates": "Likely duplicate records",
}
_HEADER = b"source,target,given,theta,score"
_LONGEST_TITLE = 90


def configure(parser: ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument(
        "--top", type=positive, default=10, metavar="N", help="list N pairs of each kind (10)"
    )
    parser.add_argument(
        "--out", type=Path, metavar="FILE", help="write every edge and candidate to this CSV file"
    )
    add_json(parser)
    add_settings(parser, ("edges_kept", "edges_added", "seed"))


def run(arguments: Namespace) -> None:
    from gcnviz.core.atomic import write_atomically
    from gcnviz.export.tables import csv_text

    damage = given_settings(arguments)
    Settings(**damage)  # A bad flag is refused before a slow load.
    out = arguments.out and _checked(arguments.out.expanduser(), arguments.source)
    scored = gcnviz.score_edges(load_source(arguments), **damage)
    for note in filter(None, [*scored.graph.notes, scored.origins.damage_note()]):
        print(note, file=sys.stderr)
    lists = {
        name: scored.explained(getattr(scored, name).head(arguments.top)).to_dict("records")
        for name in _HEADINGS
    }
    if out:
        write_atomically(out, csv_text(scored.table).encode(errors="replace"))
        print(f"Wrote {len(scored.table):,} pairs to {arguments.out}.", file=sys.stderr)
    if arguments.json:
        print(json.dumps({"noise": scored.noise, **lists}))
        return
    print(scored.summary)
    for name, rows in lists.items():
        if rows:
            print(f"\n{_HEADINGS[name]}", *map(_entry, rows), sep="\n")


def _checked(path: Path, sources: list[str]) -> Path:
    """Make sure that the table can go here, and that it would replace only an earlier one."""
    if path.is_dir() or not path.parent.is_dir():
        raise InputError(f"{path}: --out must name a file in a folder that exists")
    if path.exists() and path.stat().st_size:
        with path.open("rb") as stream:
            is_ours = stream.read(len(_HEADER)) == _HEADER
        if not is_ours or path.resolve() in {Path(each).expanduser().resolve() for each in sources}:
            raise InputError(f"{path}: the table would overwrite this file; choose another name")
    return path


def _entry(row: dict[str, Any]) -> str:
    source, target = (
        shortened(row[f"{end}_title"], _LONGEST_TITLE) for end in ("source", "target")
    )
    return f"  θ {row['theta']:.2f}  {source}\n          {target}\n          {row['reason']}"
