"""Ids, and the edges that point to them from an edge table or a column of references."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.decoding import loose, plain
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.numerals import MISSING
from gcnviz.datasets.tables.table import Column

ABSENT = -1
_URL = re.compile(r"^(https?://[^/]+/|doi: ?)")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s,\]]+")
_PHRASE_END = re.compile(r'[.,?!()"“”]')
_MOST_PHRASES = 4
_SHORTEST_TITLE = 20
"""In letters. A shorter title may as well be a journal's name, so it must match as a whole."""
_LIST = re.compile(r"(?:c\(|\[)(.*)[)\]]", re.DOTALL)


@dataclass
class Links:
    """Listed edges, as positions among the ids."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray
    notes: list[str] = field(default_factory=list)


def read_ids(column: Column) -> pd.Index:
    """The column's values, which must all be there and all differ."""
    table = column.table
    if column.blank.any():
        raise table.fault(column.blank.argmax(), f"the id in column {quoted(column.name)} is blank")
    if not column.is_unique:
        again = pd.Index(column.codes).duplicated().argmax()
        first = np.argmax(column.codes == column.codes[again])
        raise table.fault(
            again, f"duplicate id {quoted(column.texts[again])}, also on {table.place(first)}"
        )
    return pd.Index(column.values, dtype=object)


def locate(names: np.ndarray, ids: pd.Index) -> np.ndarray:
    """Each name's position among the ids: as written, or else the one id that it resembles."""
    positions = ids.get_indexer(pd.Index(names, dtype=object))
    missed = np.flatnonzero(positions == ABSENT)
    if len(missed):
        keys = pd.Series(np.arange(len(ids)), index=pd.Index(map(_key, ids), dtype=object))
        keys = keys[~keys.index.duplicated(keep=False) & (keys.index != "")]
        positions[missed] = keys.reindex([_key(name) for name in names[missed]], fill_value=ABSENT)
    return positions


def _key(name: str) -> str:
    return _URL.sub("", loose(name))


def table_links(
    source: Column, target: Column, weight: Column | None, ids: pd.Index | None
) -> tuple[Links, pd.Index]:
    """An edge table's edges, and the ids followed by those that only the edges name."""
    table = source.table
    for end in (source, target):
        if end.blank.any():
            raise table.fault(
                end.blank.argmax(), f"the edge has nothing in column {quoted(end.name)}"
            )
    values = [source.values, target.values]
    if ids is None and len({all(v.endswith(".0") for v in c.sample) for c in (source, target)}) > 1:
        values = [np.array([*map(plain, each)], dtype=object) for each in values]
    # Numbering the ends edge by edge lists new nodes in the order that the file mentions them.
    lookup, names = pd.factorize(np.concatenate(values))
    pairs = np.column_stack([lookup[source.codes], lookup[len(source.values) + target.codes]])
    ends, order = pd.factorize(pairs.ravel())
    names = names[order]

    notes = []
    if ids is None:
        ids, positions = pd.Index([], dtype=object), np.full(len(names), ABSENT)
        notes += _lookalikes(names)
    else:
        positions = locate(names, ids)
        if len(names) and (positions == ABSENT).all():
            positions = _row_numbers(source, names, ids)
            notes.append(f"{table.where}: read the edges' ends as row numbers of the node table.")
    new = positions == ABSENT
    positions[new] = len(ids) + np.arange(new.sum())
    sources, targets = positions[ends].reshape(-1, 2).T
    weights = np.ones(len(table)) if weight is None else _weights(weight, notes)
    return Links(sources, targets, weights, notes), ids.append(pd.Index(names[new], dtype=object))


def _lookalikes(names: np.ndarray) -> list[str]:
    keys = pd.Index([name if name.isdecimal() else loose(name) for name in names], dtype=object)
    again = keys.duplicated()
    if not again.any():
        return []
    example = listed(names[keys == keys[again.argmax()]])
    return [
        f"Kept {count_of(again.sum(), 'id')} apart from others spelled almost alike: {example}."
    ]


def _row_numbers(source: Column, names: np.ndarray, ids: pd.Index) -> np.ndarray:
    """D3 and tidygraph point to nodes by position, from 0 and from 1."""
    numbers = pd.to_numeric(names, errors="coerce")
    from_zero = numbers.min() == 0 or source.table.unit == "edge"
    positions = numbers - (0 if from_zero else 1)
    if not ((from_zero or numbers.max() == len(ids)) and np.isin(positions, range(len(ids))).all()):
        raise InputError(
            f"{source.table.where}: no edge names a node of the node table; the edges have "
            f"{listed(names[:3])} and the ids are {listed(ids[:3])}"
        )
    return positions.astype(np.int64)


def _weights(column: Column, notes: list[str]) -> np.ndarray:
    weights = column.numbers
    for unusable, cause in (
        (weights < 0, "is a negative weight; correct it, or ignore the column"),
        (weights > np.finfo(np.float32).max, "is too large a weight"),
    ):
        if unusable.any():
            raise column.fault(column.codes[unusable.argmax()], cause)
    blank = np.isnan(weights)
    # Graph formats leave out a weight of 1.
    if blank.any() and column.table.unit == "row" and column.table.has_header:
        notes.append(f"Gave weight 1 to {count_of(blank.sum(), 'edge')} with none.")
    return np.where(blank, 1, weights)


def reference_links(
    column: Column, ids: pd.Index, dois: Column | None, titles: Column | None
) -> tuple[Links, sp.csr_array]:
    """Citations among the nodes, and which node cites which work, whether it is a node or not."""
    lists = _split_lists(column, ids)
    lengths = np.array([len(works) for works in lists], dtype=np.int64)[column.codes]
    sources = np.repeat(np.arange(len(lengths)), lengths)
    cited = np.array([work for code in column.codes for work in lists[code]], dtype=object)
    works, names = pd.factorize(cited)
    positions = locate(names, ids)
    if dois is not None:
        missed = np.flatnonzero(positions == ABSENT)
        by_doi = {_key(doi): row for row, doi in enumerate(dois.texts) if doi}
        found = (_DOI.search(name) for name in names[missed])
        positions[missed] = [by_doi.get(_key(doi[0]), ABSENT) if doi else ABSENT for doi in found]
    if titles is not None:
        missed = np.flatnonzero(positions == ABSENT)
        positions[missed] = _by_title(names[missed], titles)
    targets = positions[works]
    inside = targets != ABSENT
    notes = [
        f"Column {quoted(column.name)} gave {count_of(inside.sum(), 'citation')} within the file."
    ]
    if not inside.all():
        absent = names[positions == ABSENT]
        notes.append(
            f"{count_of((~inside).sum(), 'reference')} to {count_of(len(absent), 'absent node')} "
            f"made no edge: {listed(absent, 2)}."
        )
    citing = sp.csr_array(
        (np.ones(len(works), np.float32), (sources, works)), (len(ids), len(names))
    )
    return Links(sources[inside], targets[inside], np.ones(inside.sum()), notes), citing.sign()


def _by_title(references: np.ndarray, titles: Column) -> list[int]:
    """The row whose title each reference is, or holds between punctuation, as Scopus's do."""
    written_out = [" " in reference for reference in references]
    if not any(written_out):
        return [ABSENT] * len(references)
    keys = pd.Series([headers.key(title) for title in titles.texts], dtype=object)
    rows = {key: row for row, key in keys.drop_duplicates(keep=False).items() if key}

    def find(reference: str) -> int:
        phrases = [headers.key(phrase) for phrase in _PHRASE_END.split(reference)]
        runs = (
            "".join(phrases[start : start + length])
            for length in range(_MOST_PHRASES, 0, -1)
            for start in range(len(phrases))
        )
        found = (rows[run] for run in runs if len(run) >= _SHORTEST_TITLE and run in rows)
        return rows.get("".join(phrases), next(found, ABSENT))

    return [
        find(reference) if spaced else ABSENT
        for reference, spaced in zip(references, written_out, strict=True)
    ]


def _split_lists(column: Column, ids: pd.Index) -> list[list[str]]:
    """The works that each different cell lists, by the one separator that the column uses."""
    cells = [
        match[1]
        if (match := _LIST.fullmatch(cell)) and cell not in ids and cell.count("[") < 2
        else cell
        for cell in column.values
    ]
    several = [cell for cell in cells if cell not in ids]
    separator = next((s for s in "|;\n," if any(s in cell for cell in several)), None)
    if separator is None and any(" " in each for each in ids[:1000]):
        separator = "|"
    lists = [[cell] if cell in ids else cell.split(separator) for cell in cells]
    stripped = ([work.strip().strip("'\"") for work in works] for works in lists)
    return [[w for w in works if w.lower() not in MISSING or w in ids] for works in stripped]
