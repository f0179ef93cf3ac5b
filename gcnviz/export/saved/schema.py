"""What a saved file holds: each kind of part, its keys, and the type of each.

This table is the format. A field of a dataclass is saved only if it is listed here, and a key that
a file lacks takes that field's default. docs/exports.md says when a change needs a new version.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.edges import Theta
from gcnviz.core.edits import Edits
from gcnviz.core.featuriser import Categories, Featuriser, Numbers, Words
from gcnviz.core.graph import Graph, Split
from gcnviz.core.labels import Labels
from gcnviz.core.settings import DEFAULTS, Settings
from gcnviz.core.task import Examples, Knn, Task
from gcnviz.training.run import Frame, Run


@dataclass(frozen=True, eq=False)
class Saved:
    """Someone's work on one graph."""

    graph: Graph
    labels: Labels
    settings: Settings = field(default_factory=Settings)
    runs: tuple[Run, ...] = ()
    """Oldest first. Each has its own classes, labels and settings."""
    source: str | None = None
    """The catalogue name, if the graph has one."""

    @classmethod
    def of(cls, run: Run, source: str | None = None) -> "Saved":
        return cls(run.graph, run.labels, run.settings, (run,), source)


Array: TypeAlias = np.ndarray
Matrix: TypeAlias = sp.csr_array
Texts: TypeAlias = tuple[str, ...]

SCHEMA: dict[type, dict[str, Any]] = {
    Saved: {
        "graph": Graph,
        "labels": Labels,
        "settings": Settings,
        "runs": tuple[Run, ...],
        "source": str | None,
    },
    Graph: {
        "name": str,
        "ids": Array,
        "adjacency": Matrix,
        "features": Matrix,
        "classes": Texts,
        "truth": Array,
        "titles": Array | None,
        "feature_names": Texts | None,
        "attributes": pd.DataFrame,
        "split": Split | None,
        "notes": Texts,
        "credit": str,
        "derived": Mapping[str, Matrix],
        "kept_slots": Mapping[str, int],
        "featuriser": Featuriser | None,
        "edits": Edits,
        "before_edits": Graph | None,
    },
    Edits: {
        "classes": Mapping[str, str | None],
        "renames": Mapping[str, str],
        "edges": Mapping[tuple[str, str], bool],
    },
    Split: {"name": str, "roles": Array, "published_as": str | None},
    Featuriser: {
        "words": Words | None,
        "numbers": Numbers | None,
        "categories": tuple[Categories, ...],
    },
    Words: {"columns": Texts, "vocabulary": Texts, "idf": Array},
    Numbers: {
        "columns": Texts,
        "magnitudes": Array | None,
        "means": Array | None,
        "spreads": Array | None,
    },
    Categories: {"column": str, "values": Texts},
    Labels: {"roles": Array},
    # The names of settings are public already, as flags and keywords.
    Settings: {name: type(default) for name, default in DEFAULTS.items()},
    Run: {
        "graph": Graph,
        "labels": Labels,
        "settings": Settings,
        "task": Task,
        "device": str,
        "seconds": float,
        "stopped": bool,
        "history": pd.DataFrame,
        "kept_step": int,
        "probabilities": Array,
        "weights": tuple[Array, ...],
        "theta": Theta | None,
        "rounds": Mapping[int, Theta],
        "frames": tuple[Frame, ...],
    },
    Task: {
        "adjacency": Matrix,
        "features": Matrix,
        "classes": Array,
        "train": Examples,
        "outer": Examples,
        "stopping": Examples,
        "notes": Texts,
        "knn": Knn | None,
    },
    Examples: {"nodes": Array, "classes": Array},
    Knn: {"k": int, "metric": str, "chosen_on": int},
    Theta: {"sources": Array, "targets": Array, "values": Array, "given": Array},
    Frame: {"step": int, "predicted": Array, "shares": Array},
}
