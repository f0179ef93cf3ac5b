"""Every training setting, declared once. Widgets, flags and links all derive from these."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.core.methods import IMPORTED_NAME, METHODS, Method, method_named

PROPAGATIONS = {
    "renormalized": "Renormalised (the GCN)",
    "chebyshev3": "Chebyshev, K = 3",
    "chebyshev2": "Chebyshev, K = 2",
    "first-order": "First order",
    "single-parameter": "Single parameter",
    "neighbors-only": "Neighbours only",
}


@dataclass(frozen=True)
class Spec:
    """What a setting means, and which values it may take."""

    label: str
    help: str
    bounds: tuple[float, float] | None = None
    choices: Collection[str] | None = None


def _setting(default: Any, label: str, help: str, **spec: Any) -> Any:
    return field(default=default, metadata={"spec": Spec(label, help, **spec)})


@dataclass(frozen=True)
class Settings:
    """How to train. Values are checked on construction."""

    method: str = _setting("gcn", "Method", "What to train.", choices=METHODS)
    seed: int = _setting(
        0, "Seed", "Fixes the initial weights, dropout, samples and damage.", bounds=(0, 2**31 - 1)
    )
    device: str = _setting(
        "auto",
        "Device",
        "Where to train; auto uses CUDA, if there is one, for all but small graphs.",
        choices=("auto", "cpu", "cuda"),
    )
    fit_validation: bool = _setting(
        False,
        "Fit half of the validation labels",
        "Also fit the validation labels that LDS fits θ on, and stop on the other half.",
    )
    edges_kept: float = _setting(
        1.0,
        "Share of edges kept",
        "Keep this share of the edges, drawn at random from the seed.",
        bounds=(0, 1),
    )
    edges_added: float = _setting(
        0.0,
        "Random edges added",
        "Add random edges, this many for each edge of the graph.",
        bounds=(0, 2),
    )
    knn_k: int = _setting(
        0,
        "Nearest neighbours k",
        "With no edges, join each node to this many by features; 0 chooses between 10 and 20.",
        bounds=(0, 50),
    )
    knn_metric: str = _setting(
        "auto",
        "Nearest by",
        "With no edges, how to compare features; auto chooses on the stopping labels.",
        choices=("auto", "cosine", "euclidean"),
    )

    mu: float = _setting(
        0.01,
        "Smoothness μ",
        "Weight of roughness against error on the labels; near 0 the labels are held fixed.",
        bounds=(1e-4, 100),
    )

    propagation: str = _setting(
        "renormalized",
        "Propagation",
        "How a layer mixes neighbours: a row of the GCN paper's propagation table.",
        choices=tuple(PROPAGATIONS),
    )
    layers: int = _setting(2, "Layers", "Depth of the network.", bounds=(1, 10))
    hidden: int = _setting(
        16, "Hidden units", "Width of each hidden layer. LDS+ takes twice as many.", bounds=(1, 256)
    )
    dropout: float = _setting(
        0.5,
        "Dropout",
        "Share of activations dropped at each training step.",
        bounds=(0, 0.95),
    )
    weight_decay: float = _setting(
        5e-4,
        "Weight decay",
        "L2 penalty on the first layer's weights.",
        bounds=(0, 1),
    )
    learning_rate: float = _setting(0.01, "Learning rate", "Adam's step size.", bounds=(1e-5, 1))
    epochs: int = _setting(200, "Epochs", "The most epochs to train for.", bounds=(1, 5000))
    patience: int = _setting(
        30,
        "Patience",
        "Stop after this many epochs without a lower loss on the stopping labels.",
        bounds=(1, 5000),
    )

    tau: int = _setting(
        5,
        "Unrolled steps τ",
        "Adam steps on the weights that each update of θ differentiates through.",
        bounds=(1, 20),
    )
    inner_rate: float = _setting(
        0.02,
        "Inner rate",
        "Adam's step size on the weights. LDS+ takes 2.5 times it.",
        bounds=(1e-5, 1),
    )
    outer_rate: float = _setting(
        1.2,
        "Outer rate",
        "The step size on θ, for each hundred labels that fit it.",
        bounds=(0, 100),
    )
    rounds: int = _setting(
        6,
        "Rounds",
        "Each round starts from fresh weights and goes on learning the same θ.",
        bounds=(1, 30),
    )
    updates: int = _setting(30, "Updates a round", "Updates of θ in each round.", bounds=(1, 100))
    samples: int = _setting(
        16,
        "Samples",
        "Graphs drawn from θ whose predictions are averaged at the end of a round.",
        bounds=(1, 64),
    )
    budget: int = _setting(
        60_000,
        "Budget of new pairs",
        "Pairs that hold a θ besides the edges. If it covers all pairs, none is ever dropped.",
        bounds=(100, 500_000),
    )

    def __post_init__(self) -> None:
        for name in SPECS:
            object.__setattr__(self, name, _checked(name, getattr(self, name)))

    @property
    def definition(self) -> Method:
        return method_named(self.method)

    def in_use(self) -> dict[str, Any]:
        """The settings that this method reads; two runs with equal ones train alike."""
        return {name: getattr(self, name) for name in SPECS if self.definition.reads(name)}

    def changed(self) -> dict[str, Any]:
        """The settings in use that differ from their defaults."""
        return {name: value for name, value in self.in_use().items() if value != DEFAULTS[name]}


SPECS: dict[str, Spec] = {each.name: each.metadata["spec"] for each in fields(Settings)}
DEFAULTS: dict[str, Any] = {each.name: each.default for each in fields(Settings)}


def unread_notes(methods: Collection[str], given: Iterable[str]) -> list[str]:
    """A note for each of the given settings that none of these methods reads."""
    titles = " or ".join(dict.fromkeys(method_named(method).title for method in methods))
    return [
        f"The setting {name} does not apply to {titles}, so it had no effect."
        for name in given
        if not any(method_named(method).reads(name) for method in methods)
    ]


def setting_text(name: str, value: object) -> str:
    return SPECS[name].label if value is True else f"{SPECS[name].label}: {value}"


def _checked(name: str, value: Any) -> Any:
    """The value as the setting's own type, or an error that says what is allowed."""
    spec, kind = SPECS[name], type(DEFAULTS[name])
    if name == "method" and IMPORTED_NAME.fullmatch(str(value)):
        return str(value)
    if spec.choices is not None:
        allowed, valid = f"one of {', '.join(spec.choices)}", value in tuple(spec.choices)
    elif spec.bounds is not None:
        low, high = spec.bounds
        allowed = f"a {'whole ' if kind is int else ''}number from {low} to {high}"
        valid = isinstance(value, Integral if kind is int else Real) and low <= float(value) <= high
    else:
        allowed, valid = "true or false", isinstance(value, bool)
    if not valid:
        raise InputError(f"{name} must be {allowed}, not {value!r}")
    return kind(value)
