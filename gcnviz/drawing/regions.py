"""Names for the parts of a layout, from the words that set each part's nodes apart."""

from dataclasses import dataclass

import numpy as np
import scipy.sparse as sp
from scipy.spatial import KDTree

from gcnviz.core.featuriser import Featuriser
from gcnviz.features.words import fit_words

_COUNTS = (18, 60, 200)
"""Regions at each level of detail."""
_FEWEST_NODES, _FEWEST_HOLDERS = 8, 3
_WORDS, _STEM = 2, 5
_SAMPLE, _PASSES = 8000, 15


@dataclass(frozen=True)
class Region:
    name: str
    x: float
    y: float
    spacing: float
    """The usual distance between regions at its level of detail."""


def words_held(
    features: sp.csr_array, featuriser: Featuriser | None, titles: np.ndarray | None
) -> tuple[tuple[str, ...], sp.csr_array]:
    """A vocabulary, and the words that each node holds: of its features, or else of its title."""
    words = featuriser.words if featuriser else None
    if not words and titles is not None:
        texts = [each if isinstance(each, str) else "" for each in titles]
        words, features = fit_words(("title",), texts) or (None, features)
    vocabulary = words.vocabulary if words else ()
    return vocabulary, sp.csr_array(features[:, : len(vocabulary)] > 0, dtype=np.float32)


def regions(
    positions: np.ndarray, vocabulary: tuple[str, ...], holds: sp.csr_array
) -> list[Region]:
    """Coarsest first, and within a level the most telling first."""
    stride = len(positions) // _SAMPLE + 1
    points, holds = positions[::stride].astype(float), holds[::stride]
    most = len(points) // _FEWEST_NODES
    if not vocabulary or most < 2:
        return []
    counts = [count for count in _COUNTS if count <= most] or [most]
    return [each for count in counts for each in _level(points, holds, vocabulary, count)]


def _level(
    points: np.ndarray, holds: sp.csr_array, vocabulary: tuple[str, ...], count: int
) -> list[Region]:
    centres, member = _cells(points, count)
    sizes = member.sum(axis=1)
    holders = (member @ holds).toarray()
    inside = holders / sizes[:, None]
    outside = (holders.sum(axis=0) - holders + 1) / (len(points) - sizes[:, None] + 1)
    # A telling word is both common inside and rare outside.
    telling = inside * np.log(np.maximum(inside / outside, 1)) ** 1.5 * (holders >= _FEWEST_HOLDERS)
    gaps = KDTree(centres).query(centres, k=2)[0][:, 1]
    spacing = float(np.median(gaps.clip(max=1)))
    named = {
        _name(telling[cell], vocabulary): centres[cell]
        for cell in np.argsort(telling.max(axis=1), kind="stable")
    }
    return [Region(name, x, y, spacing) for name, (x, y) in reversed(named.items()) if name]


def _cells(points: np.ndarray, count: int) -> tuple[np.ndarray, sp.csr_array]:
    """Lloyd's k-means: the centres, and a row for each that marks its nodes."""
    centres = np.random.default_rng(0).permutation(points)[:count]
    for _ in range(_PASSES):
        cell = np.unique(KDTree(centres).query(points)[1], return_inverse=True)[1]
        member = sp.csr_array((np.ones(len(points)), (cell, np.arange(len(points)))))
        centres = member @ points / member.sum(axis=1)[:, None]
    return centres, member


def _name(telling: np.ndarray, vocabulary: tuple[str, ...]) -> str:
    """The top words, without two forms of one."""
    by_stem: dict[str, str] = {}
    for index in np.argsort(-telling, kind="stable")[: 4 * _WORDS]:
        if telling[index] > 0:
            word = vocabulary[index]
            by_stem.setdefault(word.rstrip("es")[:_STEM], word)
    return ", ".join(list(by_stem.values())[:_WORDS])
