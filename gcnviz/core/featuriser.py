"""What was learned from a graph's rows in making its features. `gcnviz.features` applies it."""

from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True, eq=False)
class Words:
    """TF-IDF of these columns' text together."""

    columns: tuple[str, ...]
    vocabulary: tuple[str, ...]
    idf: np.ndarray


@dataclass(frozen=True, eq=False)
class Numbers:
    """Measurements become (x / magnitude - mean) / spread. Counts have none of the three."""

    columns: tuple[str, ...]
    """Empty if the source was a bare matrix."""
    magnitudes: np.ndarray | None = None
    means: np.ndarray | None = None
    spreads: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Categories:
    """One feature for each of a column's values."""

    column: str
    values: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Featuriser:
    """The blocks of the feature matrix, from left to right."""

    words: Words | None = None
    numbers: Numbers | None = None
    categories: tuple[Categories, ...] = ()
