"""List the dashboard's projects, or write one as a saved file."""

import json
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gcnviz.cli.arguments import add_json
from gcnviz.core.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--export", nargs=2, metavar=("ID", "FILE"), help="write this project as a .gcnviz file"
    )
    add_json(parser)


def run(arguments: Namespace) -> None:
    from gcnviz.projects.labels_folder import migrate
    from gcnviz.projects.listing import listed_projects
    from gcnviz.projects.store import Store

    store = Store()
    for fault in migrate(store):
        print(fault, file=sys.stderr)
    listed = listed_projects(store)
    if arguments.export:
        project, file = arguments.export
        listed = [each for each in listed if each.id == project]
        if not listed:
            raise InputError(f"no project under {store.home} has the id {project!r}")
        _export(project, Path(file))
    rows = [
        {
            "id": each.id,
            "name": each.name,
            "graph": each.graph,
            "labels": each.labels,
            "edited": time.strftime("%Y-%m-%d %H:%M", time.localtime(each.edited)),
        }
        for each in listed
    ]
    if arguments.json:
        print(json.dumps({"projects": rows}))
    elif not rows:
        print(f"There are no projects under {store.home}.")
    else:
        line = "{id:<12}  {edited:<16}  {labels:>7}  {name}".format
        print(line(id="id", edited="last edit", labels="labels", name="name (graph)"))
        for row in rows:
            print(line(**row | {"name": repr(f"{row['name']} ({row['graph']})")[1:-1]}))


def _export(project: str, file: Path) -> None:
    from gcnviz.export import saved
    from gcnviz.projects.project import Project
    from gcnviz.projects.store import Store

    if not saved.is_saved(file):
        raise InputError(f"{file}: the name of a saved file must end in {saved.SUFFIX}")
    opened = Project.stored(Store(), project)
    saved.write(file, opened.as_saved())
    print(*filter(None, [opened.problem, f"Wrote {file}."]), sep="\n", file=sys.stderr)
