"""Which records are the same paper."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from gcnviz.datasets.literature.identifiers import (
    ID_COLUMNS,
    OTHER_IDS,
    first_author,
    id_key,
    id_kind,
    text_key,
)

_TELLING_TITLE = 25
"""Letters. Many papers of one year are called `Editorial`."""
_MOST_COMPARED = 50


@dataclass
class Paper:
    """A record, which gains the ids of those that are merged into it."""

    title: str
    year: str
    authors: str
    origin: int
    own_id: str
    is_numbered: bool
    ids: dict[str, set[str]]
    """By kind. Each file's own ids are a kind."""

    @classmethod
    def of(cls, record: dict[str, str], origin: int) -> "Paper":
        ids = {kind: {id_key(record[kind])} for kind in ID_COLUMNS if record[kind]}
        for other in filter(None, record[OTHER_IDS].split("|")):
            if kind := id_kind(other):
                ids.setdefault(kind, set()).add(id_key(other))
        own = "" if id_kind(record["id"]) else record["id"]
        if own:
            ids[f"file {origin}"] = {own}
        numbered = bool(own or record["weak id"])
        return cls(record["title"], record["year"], record["authors"], origin, own, numbered, ids)

    def conflicts_with(self, other: "Paper") -> bool:
        return any(not self.ids[kind] & other.ids[kind] for kind in self.ids.keys() & other.ids)

    def resembles(self, other: "Paper") -> bool:
        """Whether the titles share half of the shorter one's words."""
        mine, theirs = (set(re.findall(r"\w+", each.title.lower())) for each in (self, other))
        return 2 * len(mine & theirs) >= min(len(mine), len(theirs))


def originals(papers: list[Paper], settled: int) -> tuple[np.ndarray, Counter[str]]:
    """For each record, the first that is the same paper; and how the duplicates were found."""
    firsts = list(range(len(papers)))
    reasons: Counter[str] = Counter()

    def first(row: int) -> int:
        while firsts[row] != row:
            row = firsts[row]
        return row

    for reason, groups, agree in (
        ("database id", _sharing(papers, ID_COLUMNS[:-1]), lambda *_: True),
        ("DOI", _sharing(papers, ("doi",)), _may_share_doi),
        ("id", _grouped([p.own_id for p in papers]), Paper.resembles),
        ("title and year", _grouped([text_key(p.title) for p in papers]), _may_share_title),
    ):
        for rows in groups:
            distinct: list[int] = []
            for row in rows:
                for earlier in distinct[-_MOST_COMPARED:]:
                    low, high = sorted((first(earlier), first(row)))
                    if low == high:
                        break
                    if high >= settled and agree(papers[low], papers[high]):
                        firsts[high] = low
                        reasons[reason] += 1
                        papers[low].year = papers[low].year or papers[high].year
                        for kind, ids in papers[high].ids.items():
                            papers[low].ids.setdefault(kind, set()).update(ids)
                        break
                else:
                    distinct.append(row)
    return np.array([first(row) for row in range(len(papers))], np.int64), reasons


def _sharing(papers: list[Paper], kinds: tuple[str, ...]) -> list[list[int]]:
    rows = defaultdict(list)
    for row, paper in enumerate(papers):
        for kind in kinds:
            for key in paper.ids.get(kind, ()):
                rows[kind, key].append(row)
    return [group for group in rows.values() if len(group) > 1]


def _grouped(keys: list[str] | list[bytes]) -> list[list[int]]:
    rows = defaultdict(list)
    for row, key in enumerate(keys):
        rows[key].append(row)
    return [group for key, group in rows.items() if key and len(group) > 1]


def _may_share_doi(one: Paper, other: Paper) -> bool:
    """A book's chapters and a meeting's abstracts can all carry the DOI of the whole."""
    return one.resembles(other) or not one.conflicts_with(other)


def _may_share_title(one: Paper, other: Paper) -> bool:
    if one.conflicts_with(other):
        return False
    if one.year and other.year:
        if one.year != other.year:
            return False
    elif one.origin == other.origin and (one.is_numbered or one.year != other.year):
        return False
    if one.authors and other.authors:
        return bool(first_author(one.authors) & first_author(other.authors)) or _is_telling(one)
    return _is_telling(one) or (one.origin != other.origin and bool(one.year and other.year))


def _is_telling(paper: Paper) -> bool:
    return len(text_key(paper.title)) >= _TELLING_TITLE
