"""Every method, declared once. Flags, pages, sweeps and the saved file all read this table.

A new method is a trainer and one entry here. Nothing in this module loads PyTorch.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from pkgutil import resolve_name
from typing import Any, Literal

from gcnviz.core.errors import InputError

IMPORTED_NAME = re.compile(r"imported:([^\W\d_](?:[^\W_]|[ +().,-]){0,39})")
"""Titles go into pages as they are, so a user's may hold no sign that Markdown or HTML reads."""
EDGE_SETTINGS = ("edges_kept", "edges_added", "knn_k", "knn_metric")
NETWORK_SETTINGS = ("hidden", "dropout", "weight_decay")
_EPOCH_SETTINGS = ("fit_validation", "layers", "learning_rate", "epochs", "patience")
_BILEVEL_SETTINGS = ("tau", "inner_rate", "outer_rate", "rounds", "updates")


class Division(Enum):
    """What a method does with the validation labels, which come in two halves."""

    UNUSED = auto()
    """It has no step to choose. With `fit_validation` it fits the first half."""
    STOPPING = auto()
    """It stops on both halves. With `fit_validation` it fits the first and stops on the second."""
    OUTER = auto()
    """It fits θ on the first half and stops on the second."""
    POOLED = auto()
    """It fits the first half along with the train labels, and stops on the second."""


@dataclass(frozen=True)
class Method:
    title: str
    summary: str
    """Completes a sentence that begins with the title."""
    trainer: str | Callable[..., Any] | None
    """A generator of snapshots, given a task, settings and a device; or its `module:name`.

    None for a model that was trained elsewhere.
    """
    settings: tuple[str, ...] = ()
    """Those that it reads, besides the seed, the device and those of the edges."""
    step: str = "epoch"
    division: Division = Division.STOPPING
    reads_edges: bool = True
    reads_features: bool = True
    learns_edges: bool = False
    explained_as: Literal["network", "smoothing"] | None = None
    """How a prediction is taken apart: through the run's weights, or as a mean of labels."""
    trains_itself: bool = False
    """Whether it is quick enough for the dashboard to train it again after every edit."""
    abbreviation: str = ""
    note: str = ""
    """What every run of it tells the user."""

    @property
    def short_title(self) -> str:
        return self.abbreviation or self.title

    @property
    def is_imported(self) -> bool:
        return self.trainer is None

    def reads(self, setting: str) -> bool:
        if setting in EDGE_SETTINGS:
            return self.reads_edges
        return setting in ("method", "seed", "device", *self.settings)

    def load_trainer(self) -> Callable[..., Any]:
        if self.trainer is None:
            raise InputError(
                f"{self.title} was trained elsewhere, so choose another method to train."
            )
        return resolve_name(self.trainer) if isinstance(self.trainer, str) else self.trainer


METHODS = {
    "lp": Method(
        "Label propagation",
        "spreads the labels along edges and reads no features.",
        "gcnviz.models.label_propagation:propagate_labels",
        ("fit_validation", "mu"),
        step="iteration",
        division=Division.UNUSED,
        reads_features=False,
        explained_as="smoothing",
        trains_itself=True,
        abbreviation="LP",
    ),
    "logistic": Method(
        "Logistic regression",
        "weighs the features and reads no edges. If a method cannot beat it, the graph is no help.",
        "gcnviz.models.logistic:fit_logistic",
        ("fit_validation",),
        step="round",
        division=Division.UNUSED,
        reads_edges=False,
        explained_as="network",
        trains_itself=True,
        abbreviation="LR",
    ),
    "mlp": Method(
        "MLP",
        "reads features and no edges.",
        "gcnviz.models.fit:fit_network",
        (*NETWORK_SETTINGS, *_EPOCH_SETTINGS),
        reads_edges=False,
        explained_as="network",
    ),
    "gcn": Method(
        "GCN",
        "averages features over neighbours between its layers.",
        "gcnviz.models.fit:fit_network",
        (*NETWORK_SETTINGS, *_EPOCH_SETTINGS, "propagation"),
        explained_as="network",
        trains_itself=True,
    ),
    "lds": Method(
        "LDS",
        "trains a GCN while it learns a probability θ for each edge.",
        "gcnviz.models.lds.trainer:learn_edges",
        (*NETWORK_SETTINGS, *_BILEVEL_SETTINGS, "samples", "budget"),
        step="update of θ",
        division=Division.OUTER,
        learns_edges=True,
        explained_as="network",
    ),
    "lds-plus": Method(
        "LDS+",
        "prunes doubtful edges, adds likely ones, and also learns from its own guesses.",
        "gcnviz.models.lds_plus.trainer:train_plus",
        (*NETWORK_SETTINGS, "inner_rate"),
        step="update",
        division=Division.POOLED,
        learns_edges=True,
        explained_as="network",
        trains_itself=True,
        note="LDS+ takes θ from the edge model, which reads no labels, and also learns from its "
        "own predictions at unlabelled nodes.",
    ),
}


def method_named(name: str) -> Method:
    """One of `METHODS`, or the record of an imported model."""
    if match := IMPORTED_NAME.fullmatch(name):
        return Method(
            match[1],
            "was trained elsewhere.",
            None,
            step="step",
            division=Division.UNUSED,
            reads_edges=False,
            reads_features=False,
        )
    return METHODS[name]


def edge_learners() -> list[str]:
    return [name for name, method in METHODS.items() if method.learns_edges]
