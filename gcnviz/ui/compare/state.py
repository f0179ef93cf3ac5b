"""What Compare keeps about a project. Stop and a reload lose nothing of it."""

from dataclasses import dataclass, field

from gcnviz.experiments.results import Results
from gcnviz.projects.jobs import Jobs
from gcnviz.projects.project import Project

RANDOM_LABELS, BOTH_LABELS, EXPLORE_LABELS = (
    "At random",
    "Random against suggested",
    "As chosen on Explore",
)


@dataclass(eq=False)
class Entry:
    """One sweep."""

    number: int
    results: Results
    preset: str = ""
    """The title of the paper's experiment that it is, if any."""
    note: str = ""
    baseline: str | None = None
    """The name of what the visitor chose to measure the others against."""
    common: Jobs | None = None
    """Where it is trained, while its results are those that all visitors share."""


@dataclass(eq=False)
class CompareState:
    visited: bool = False
    methods: list[str] = field(default_factory=list)
    labels: str = RANDOM_LABELS
    budgets: list[int] = field(default_factory=list)
    shares: list[float] = field(default_factory=lambda: [1.0])
    added: list[float] = field(default_factory=lambda: [0.0])
    seeds: int = 5
    tuned: bool = False
    view: str = "Sweep"
    sweeps: list[Entry] = field(default_factory=list)
    """Oldest first."""
    shown: int = 0
    """The number of the sweep on screen."""
    curve: str = "Test accuracy"
    run_names: list[str] = field(default_factory=list)
    pair: list[str] = field(default_factory=list)
    """The two of `run_names` that are side by side."""


def state_of(project: Project) -> CompareState:
    return project.state(CompareState)
