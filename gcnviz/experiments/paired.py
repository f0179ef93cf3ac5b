"""Whether a difference between two models is more than noise."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr, stdtrit

FEWEST_SEEDS = 3
"""Two differences can agree by luck, and would then claim an interval of no width."""


@dataclass(frozen=True)
class Difference:
    """Accuracy minus another model's, on the same labels and damage, one value a seed."""

    values: tuple[float, ...]

    @classmethod
    def between(cls, ours: Mapping[int, float], theirs: Mapping[int, float]) -> "Difference | None":
        """From accuracies by seed. None if the two have no seed in common."""
        values = tuple(ours[seed] - theirs[seed] for seed in ours if seed in theirs)
        return cls(values) if values else None

    @property
    def mean(self) -> float:
        return float(np.mean(self.values))

    @property
    def std(self) -> float | None:
        return spread(self.values)

    @property
    def margin(self) -> float | None:
        """Half the width of the mean's 95% interval, by Student's t; None with too few seeds."""
        count = len(self.values)
        if self.std is None or count < FEWEST_SEEDS:
            return None
        return float(stdtrit(count - 1, 0.975) * self.std / count**0.5)

    @property
    def within_noise(self) -> bool | None:
        """Whether that interval holds zero."""
        return None if self.margin is None else abs(self.mean) <= self.margin

    @property
    def reading(self) -> str:
        if self.within_noise is None:
            return "too few seeds to say"
        return "within noise" if self.within_noise else "better" if self.mean > 0 else "worse"

    def __str__(self) -> str:
        """In percentage points."""
        margin = "" if self.margin is None else f" ± {100 * self.margin:.1f}"
        return f"{100 * self.mean:+.1f}{margin}"


def spread(values: tuple[float, ...]) -> float | None:
    """The sample standard deviation, which one value does not have."""
    return float(np.std(values, ddof=1)) if len(values) > 1 else None


def could_be_chance(only_first_right: int, only_second_right: int) -> bool:
    """Whether a fair coin could split the nodes so unevenly: McNemar's exact test, at 5%."""
    fewer = min(only_first_right, only_second_right)
    return bool(2 * bdtr(fewer, only_first_right + only_second_right, 0.5) > 0.05)
