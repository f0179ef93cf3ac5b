"""What a sweep trains: contenders, under conditions, once for each seed."""

from dataclasses import asdict, astuple, dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role
from gcnviz.core.labels import Labels, choose_labels, reserved_for_testing, with_validation
from gcnviz.core.methods import METHODS
from gcnviz.core.phrases import count_of
from gcnviz.core.scores import is_skewed
from gcnviz.core.settings import DEFAULTS, PROPAGATIONS, Settings, setting_text
from gcnviz.experiments.baselines import SAME_LABELS, same_label_settings

RANDOM, SUGGESTED = SELECTIONS = ("random", "suggested")
AXES = ("method", "edges_kept", "edges_added")
"""The settings that a sweep varies. Their values in its own `settings` play no part."""
_MOST_CELLS = 100_000


@dataclass(frozen=True)
class Contender:
    """A method, with what sets it apart from the sweep's own settings."""

    method: str
    select: str | None = None
    """How its labels are chosen, in a sweep that compares ways of choosing."""
    propagation: str | None = None
    same_labels: bool = False
    """Whether this is the GCN that also fits the validation labels that LDS fits θ on."""

    @property
    def name(self) -> str:
        model = PROPAGATIONS[self.propagation] if self.propagation else METHODS[self.method].title
        model = SAME_LABELS if self.same_labels else model
        return f"{model} ({self.select})" if self.select else model


@dataclass(frozen=True)
class Condition:
    """What all contenders share: the label budget and the damage."""

    labels_per_class: int | None
    edges_kept: float
    edges_added: float = 0.0


@dataclass(frozen=True)
class Cell:
    """One training run."""

    condition: Condition
    contender: Contender
    seed: int


@dataclass(frozen=True)
class Sweep:
    """Values are checked on construction, so that a mistake never waits behind training."""

    graph: Graph
    methods: tuple[Contender, ...]
    labels_per_class: tuple[int, ...] = ()
    """With none, the labels are `labels`, or else the graph's default ones."""
    edges_kept: tuple[float, ...] = (1.0,)
    select: tuple[str, ...] = ()
    """With any, test nodes are set aside first and labels are chosen from the rest."""
    runs: int = 5
    settings: Settings = field(default_factory=Settings)
    """Shared by all contenders. Its seed is the first."""
    validation: int | None = None
    labels: Labels | None = None
    edges_added: tuple[float, ...] = (0.0,)

    def __post_init__(self) -> None:
        if not self.methods or not self.edges_kept or not self.edges_added:
            raise InputError("Choose at least one method, and one share of edges kept and added.")
        if self.select and not self.labels_per_class:
            raise InputError("Choosing labels needs a number of labels per class.")
        if not self.graph.classes:
            raise InputError(f"{self.graph.name} has no known classes to compare methods on.")
        if (count := self.runs * len(self.conditions) * len(self.asked_for)) > _MOST_CELLS:
            raise InputError(f"That is {count:,} runs; a sweep takes at most {_MOST_CELLS:,}.")
        for contender, condition in product(self.methods, self.conditions):
            self.settings_for(Cell(condition, contender, self.seeds[-1]))

    @property
    def seeds(self) -> range:
        return range(self.settings.seed, self.settings.seed + self.runs)

    @cached_property
    def is_skewed(self) -> bool:
        """Whether the classes differ so much in size that methods are judged by macro F1."""
        return is_skewed(np.array([*self.graph.class_counts().values()]))

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        budgets: list[int | None] = [*sorted(set(self.labels_per_class))] or [None]
        kept, added = sorted(set(self.edges_kept)), sorted(set(self.edges_added))
        return tuple(Condition(*each) for each in product(budgets, kept, added))

    @cached_property
    def changed(self) -> dict[str, Any]:
        """The shared settings that are not the defaults, and that some contender reads."""
        return {
            name: value
            for name, value in asdict(self.settings).items()
            if name not in AXES
            and value != DEFAULTS[name]
            and any(METHODS[each.method].reads(name) for each in self.contenders)
        }

    @cached_property
    def asked_for(self) -> tuple[Contender, ...]:
        pairs = product(self.methods, self.select or [None])
        return tuple(dict.fromkeys(replace(method, select=way) for method, way in pairs))

    @cached_property
    def contenders(self) -> tuple[Contender, ...]:
        """Those asked for, and for each edge learner the GCN on the same labels."""
        baselines = filter(None, map(self.same_label_gcn, self.asked_for))
        return tuple(dict.fromkeys([*self.asked_for, *baselines]))

    @property
    def usual_baseline(self) -> Contender:
        """The GCN on LDS's labels, or else the GCN, or else the first."""
        return max(self.contenders, key=lambda each: (each.same_labels, each.method == "gcn"))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Seed by seed, so that a sweep stopped at any point holds whole pairs."""
        order = product(self.seeds, self.conditions, self.contenders)
        return tuple(Cell(condition, contender, seed) for seed, condition, contender in order)

    def same_label_gcn(self, contender: Contender) -> Contender | None:
        """The GCN that fits the very labels that this edge learner fits."""
        if not METHODS[contender.method].learns_edges:
            return None
        differs = self._has_validation and not self.settings.fit_validation
        return Contender("gcn", contender.select, same_labels=differs)

    def settings_for(self, cell: Cell) -> Settings:
        settings = replace(
            self.settings,
            method=cell.contender.method,
            propagation=cell.contender.propagation or self.settings.propagation,
            edges_kept=cell.condition.edges_kept,
            edges_added=cell.condition.edges_added,
            seed=cell.seed,
        )
        return same_label_settings(settings, settings) if cell.contender.same_labels else settings

    def labels_for(self, cell: Cell) -> Labels:
        count, seed = cell.condition.labels_per_class, cell.seed
        if cell.contender.select is None:
            return choose_labels(self.graph, seed, count, self.validation, self.labels)
        tested = np.zeros(self.graph.node_count, bool)
        tested[reserved_for_testing(self.graph, seed)] = True
        # A node of unknown class is never a candidate, so hiding their classes shields test nodes.
        hidden = replace(self.graph, truth=np.where(tested, UNKNOWN, self.graph.truth))
        labels = choose_labels(hidden, seed, count)
        if cell.contender.select == SUGGESTED:
            from gcnviz.analysis.suggest import suggested_labels

            labels = suggested_labels(hidden, len(labels.train), seed)
        roles = with_validation(hidden, labels, self.validation or 0, seed).roles
        roles = np.select([tested, roles == Role.TEST], [Role.TEST, Role.NONE], roles)
        return Labels(roles.astype(np.uint8))

    def describe(self, condition: Condition) -> str:
        """All that is not the default, such as `5 labels per class, 25% of the edges`."""
        count, kept, added = astuple(condition)
        default = "the default labels" if self.graph.split is None else "the graph's own split"
        parts = [default if self.labels is None else "the chosen labels"]
        if count is not None:
            parts = [f"{count_of(count, 'label')} per class"]
        if set(self.edges_kept) != {1}:
            share = f"{100 * kept:g}% of the edges"
            parts.append({0.0: "no edges given", 1.0: "all edges"}.get(kept, share))
        if set(self.edges_added) != {0}:
            parts.append(f"{100 * added:g}% random edges added" if added else "no random edges")
        changed = "; ".join(setting_text(*each) for each in self.changed.items())
        return ", ".join(parts) + (f" ({changed})" if changed else "")

    @property
    def title(self) -> str:
        """Sweeps that differ in anything but the chosen labels themselves differ in this."""
        parts = [", ".join(each.name for each in self.methods)]
        parts += [" against ".join(self.select)] if self.select else []
        if self.labels_per_class:
            parts.append(f"{'/'.join(map(str, sorted(set(self.labels_per_class))))} per class")
        elif self.labels is not None:
            parts.append(count_of(len(self.labels.train), "chosen label"))
        for shares, usual, verb in ((self.edges_kept, 1, "kept"), (self.edges_added, 0, "added")):
            if set(shares) != {usual}:
                percents = "/".join(f"{100 * share:g}" for share in sorted(set(shares)))
                parts.append(f"{percents}% {verb}")
        parts += [setting_text(*each) for each in self.changed.items()]
        return " · ".join([*parts, count_of(self.runs, "seed")])

    @cached_property
    def _has_validation(self) -> bool:
        if self.validation is not None or self.labels_per_class:
            return bool(self.validation)
        return len(choose_labels(self.graph, self.seeds[0], given=self.labels).validation) > 0
