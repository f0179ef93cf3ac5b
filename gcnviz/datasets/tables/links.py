"""Ids, and the edges that point to them from an edge table or a column of references."""

import re
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.decoding import loose, plain
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import Column

ABSENT = -1
_URL = re.compile(r"^(https?://[^/]+/|doi: ?)")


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
    notes = []
    modes = headers.two_modes(source.name, target.name)
    modes = modes or (("left", "right") if table.is_two_mode else None)
    if ids is None and modes and pd.Index(values[0]).isin(values[1]).any():
        values = [mode + " " + each for mode, each in zip(modes, values, strict=True)]
        notes.append(
            "The edges join two kinds of node whose ids overlap, so each id starts with "
            f"{quoted(modes[0])} or {quoted(modes[1])}."
        )
    # Numbering the ends edge by edge lists new nodes in the order that the file mentions them.
    lookup, names = pd.factorize(np.concatenate(values))
    pairs = np.column_stack([lookup[source.codes], lookup[len(source.values) + target.codes]])
    ends, order = pd.factorize(pairs.ravel())
    names = names[order]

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
