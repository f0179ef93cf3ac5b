"""Making projects of the `labels/` folder that version 0.1 wrote. The folder is left as it is.

labels/<cookie>/<key>.npz       the classes and roles, as last edited
labels/<cookie>/<key>.gcnviz    the graph as opened, unless the key is a catalogue name
"""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np

from gcnviz.core.errors import InputError
from gcnviz.core.labels import Labels, default_labels
from gcnviz.core.settings import Settings
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.files import DAMAGE
from gcnviz.export import saved
from gcnviz.export.saved.checks import check_graph, check_labels
from gcnviz.export.saved.version_1 import with_edits_found
from gcnviz.projects import shared
from gcnviz.projects.document import Document
from gcnviz.projects.listing import delete_project
from gcnviz.projects.store import Store

_DESCRIPTION = "Labels kept by an earlier version"


def migrate(store: Store, token: str = "*") -> list[str]:
    """One visitor's files, or everyone's. Returns a line for each that must be tried again."""
    faults = []
    for path in sorted(store.home.glob(f"labels/{token}/*.npz"), key=lambda p: p.stat().st_mtime):
        try:
            place = f"{path.parent.name}/{path.name}".encode()
            mark = hashlib.sha256(place + path.read_bytes()).hexdigest()
            if not store.rows("SELECT 1 FROM migrated WHERE file = ?", mark):
                _migrate(store, path, mark)
        except (*DAMAGE, OSError, ValueError, LookupError) as error:
            cause = error if isinstance(error, InputError) else "the file is damaged"
            faults.append(f"The earlier labels in {path.name} could not be opened: {cause}.")
    return faults


def _migrate(store: Store, path: Path, mark: str) -> None:
    catalogue = path.stem if path.stem in CATALOGUE else None
    if catalogue:
        first = shared.catalogue_graph(catalogue)
        opened = saved.Saved(first, default_labels(first, seed=0))
    else:
        opened = saved.read(path.with_suffix(saved.SUFFIX))
    with np.load(path) as arrays:
        classes, labels = tuple(arrays["classes"].tolist()), Labels(arrays["roles"])
        slots = dict(zip(classes, arrays["slots"].tolist(), strict=True))
        source, truth = opened.graph.unedited, arrays["truth"].astype(np.int64)
    graph = replace(source, classes=classes, truth=truth, kept_slots=slots)
    check_graph(graph)
    check_labels(labels, graph)
    graph = replace(with_edits_found(source, graph), before_edits=source)

    document = Document(store, opened.graph, opened.labels, catalogue, Settings())
    document.token = path.parent.name
    project, is_kept = document.keep(), False
    try:
        document.edit(_DESCRIPTION, lambda *_: (graph, labels))
        found = Document.open(store, project).content
        names = found.graph.class_names(found.graph.truth)
        if found.labels != labels or not np.array_equal(names, graph.class_names(truth)):
            raise InputError("they did not come back whole")
        with store.writing() as database:
            # If another server got there first, its copy is the one that stays.
            is_first = database.execute(
                "INSERT OR IGNORE INTO migrated VALUES (?)", (mark,)
            ).rowcount
            edited = path.stat().st_mtime
            database.execute("UPDATE projects SET edited = ? WHERE id = ?", (edited, project))
        is_kept = bool(is_first)
    finally:
        if not is_kept:
            delete_project(store, project)
