"""Class new nodes with a saved run, without training again."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from gcnviz.cli.arguments import add_encoding, add_json
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("saved", metavar="RUN", help="a .gcnviz file; its latest run is used")
    parser.add_argument(
        "files", metavar="FILES", nargs="+", help="exports, or tables of new nodes and their edges"
    )
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="write the new nodes to predictions.csv in DIR"
    )
    add_encoding(parser)
    add_json(parser)


def run(arguments: Namespace) -> None:
    from gcnviz.analysis.new_nodes import run_on_new
    from gcnviz.core.atomic import write_atomically
    from gcnviz.export import saved
    from gcnviz.export.folder import PREDICTIONS, RUN, prepare_folder
    from gcnviz.export.tables import csv_text, predictions_table

    if not saved.is_saved(arguments.saved):
        raise InputError(
            f"{arguments.saved}: give a saved {saved.SUFFIX} file first, then the files"
        )
    runs = saved.read(arguments.saved).runs
    if not runs:
        raise InputError(f"{arguments.saved}: it holds no run; train on it first")
    if out := arguments.out and arguments.out.expanduser():
        if (out / RUN).exists():
            raise InputError(f"{out}: it holds a run's own predictions; choose another folder")
        prepare_folder(out, [Path(each).expanduser() for each in arguments.files])
    result = run_on_new(runs[-1], arguments.files, arguments.encoding)
    for note in result.notes:
        print(note, file=sys.stderr)
    table = result.predictions
    if out:
        text = csv_text(predictions_table(result))
        write_atomically(out / PREDICTIONS, text.encode(errors="replace"))
        print(f"Wrote {out / PREDICTIONS}.", file=sys.stderr)
    counts = table["predicted"].value_counts().to_dict()
    if arguments.json:
        facts = {"method": result.settings.method, "nodes": len(table), "classes": counts}
        rows = json.loads(table.to_json(orient="records"))
        print(json.dumps(facts | {"notes": result.notes, "predictions": rows}))
        return
    print(f"{result.settings.definition.title}: {count_of(len(table), 'new node')}")
    for name, count in (*counts.items(), ("(undecided)", table["predicted"].isna().sum())):
        if count:
            print(f"{count:>9,}  {name}")
