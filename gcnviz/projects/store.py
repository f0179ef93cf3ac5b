"""Each visitor's labels on disk, written at every edit, so that they outlast the server.

<workspace token>/<project key>.npz       the present classes and roles
<workspace token>/<project key>.gcnviz    the graph as opened, unless it is in the catalogue
"""

import hashlib
import io
import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import platformdirs

from gcnviz.core.atomic import write_atomically
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels
from gcnviz.export import saved
from gcnviz.export.saved import Saved
from gcnviz.projects.project import Project

_VERSION = 1


def key_of(graph: Graph, labels: Labels) -> str:
    """The same whenever the same data is opened, so that its labels can come back."""
    digest = hashlib.sha256(graph.structure_key.encode())
    for texts in (graph.ids, graph.classes, () if graph.titles is None else graph.titles):
        digest.update(repr(list(texts)).encode())
    digest.update(graph.truth.tobytes() + labels.roles.tobytes())
    return digest.hexdigest()[:24]


class Shelf:
    def __init__(self, token: str) -> None:
        home = os.environ.get("GCNVIZ_HOME") or platformdirs.user_data_path("gcnviz")
        self._folder = Path(home) / "labels" / token

    def names(self) -> dict[str, str]:
        """The name of each graph that has labels here, by key, with the last edited last."""
        names = {}
        for path in sorted(self._folder.glob("*.npz"), key=lambda path: path.stat().st_mtime_ns):
            with np.load(path) as arrays:
                names[path.stem] = str(arrays["name"])
        return names

    def keep(self, project: Project) -> None:
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if project.source is None and not self._graph_file(project.key).exists():
            saved.write(self._graph_file(project.key), project.original)
        stream = io.BytesIO()
        np.savez(
            stream,
            version=_VERSION,
            name=project.graph.name,
            classes=np.array(project.graph.classes, dtype=str),
            slots=np.array([*project.graph.class_slots.values()], np.int32),
            truth=project.graph.truth.astype(np.int32),
            roles=project.labels.roles,
        )
        write_atomically(self._labels_file(project.key), stream.getvalue())

    def drop(self, key: str) -> None:
        for path in (self._labels_file(key), self._graph_file(key)):
            path.unlink(missing_ok=True)

    def original(self, key: str) -> Saved:
        return saved.read(self._graph_file(key))

    def restore(self, project: Project) -> None:
        """Bring back its labels, as an edit, so that Undo returns to the source's own."""
        if not self._labels_file(project.key).exists():
            return
        graph = project.graph
        with np.load(self._labels_file(project.key)) as arrays:
            classes, truth = tuple(arrays["classes"].tolist()), arrays["truth"].astype(np.int64)
            if classes != graph.classes or not np.array_equal(truth, graph.truth):
                slots = dict(zip(classes, arrays["slots"].tolist(), strict=True))
                graph = replace(graph, classes=classes, truth=truth, kept_slots=slots)
            project.relabel(Labels(arrays["roles"]), graph)

    def _labels_file(self, key: str) -> Path:
        return self._folder / f"{key}.npz"

    def _graph_file(self, key: str) -> Path:
        return self._folder / f"{key}{saved.SUFFIX}"
