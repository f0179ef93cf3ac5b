"""The folder that `gcnviz train --out` fills."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

from gcnviz.core.atomic import write_atomically
from gcnviz.core.errors import InputError
from gcnviz.export import saved
from gcnviz.export.tables import csv_text, predictions_table
from gcnviz.training.run import Run

PREDICTIONS, EDGES, RUN = "predictions.csv", "edges.csv", f"run{saved.SUFFIX}"
_OPENINGS = {
    PREDICTIONS: b"id,predicted,confidence,answer,origin,",
    EDGES: b"source,target,theta,original",
    RUN: b"PK",
}


def prepare_folder(folder: Path, inputs: Iterable[Path]) -> None:
    """Make sure that results can go here, and that they would replace only earlier results."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if folder.is_file() else error.strerror
        raise InputError(f"{folder}: results cannot be written to this folder ({cause})") from error
    read = {path.resolve() for path in inputs}
    for name, opening in _OPENINGS.items():
        path = folder / name
        if path.resolve() in read or (path.exists() and not _opens_with(path, opening)):
            raise InputError(f"{path}: results would overwrite this file; choose another folder")


def _opens_with(path: Path, opening: bytes) -> bool:
    with path.open("rb") as stream:
        return stream.read(len(opening)) == opening


def write_results(folder: Path, run: Run, source: str | None) -> None:
    """The tables have no byte order mark, so that any program finds `id` as the first header."""
    write_atomically(
        folder / PREDICTIONS, csv_text(predictions_table(run)).encode(errors="replace")
    )
    if run.theta is None:
        (folder / EDGES).unlink(missing_ok=True)  # An earlier run's would pass for this one's.
    else:
        write_atomically(folder / EDGES, csv_text(run.edges).encode(errors="replace"))
    saved.write(folder / RUN, saved.Saved.of(run, source))
