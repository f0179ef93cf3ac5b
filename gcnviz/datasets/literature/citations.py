"""The edges that a column of references gives."""

from array import array
from collections import Counter
from collections.abc import Iterable

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.phrases import count_of, listed, quoted
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.literature.identifiers import ID_COLUMNS, OTHER_IDS, id_key
from gcnviz.datasets.literature.lists import Splitter
from gcnviz.datasets.literature.matching import Matcher
from gcnviz.datasets.tables.links import ABSENT, Links
from gcnviz.datasets.tables.table import Column, Table

_FIELDS = ("title", "authors", "year", "volume", "page", "article_number", "doi")
_NEXT_TO_NONE = 0.01
"""Citations for each node that lists references."""


def reference_links(
    column: Column, ids: pd.Index, titles: Column | None
) -> tuple[Links, sp.csr_array]:
    """Citations among the nodes, and which node cites which work, whether it is a node or not."""
    table = column.table
    named, other = _names(column, ids)
    blank = [""] * len(table)
    fields = {
        name: table.columns[name].texts if name in table.columns else blank for name in _FIELDS
    }
    fields["title"] = blank if titles is None else titles.texts
    matcher = Matcher(_keys(table, named), fields)  # type: ignore[arg-type]
    splitter = Splitter(column.values, named)

    lengths, rows, works = array("q"), array("q"), array("q")
    ways: Counter[str] = Counter()
    absent: dict[str, None] = {}
    for cell in column.texts:
        references = splitter.split(cell)
        lengths.append(len(references))
        for reference in references:
            if (row := named.get(reference, ABSENT)) != ABSENT:
                way, key = "DOI" if reference.startswith("10.") else "id", row
            else:
                row, way, key = matcher.find(reference)  # type: ignore[assignment]
                if row == ABSENT and len(reference) < 40:
                    row = matcher.ids.get(loose(reference), ABSENT)
            if row != ABSENT:
                ways[way] += 1
            elif len(absent) < 2:
                absent[reference] = None
            rows.append(row)
            works.append(hash(key) if row == ABSENT else row)

    sources, targets = np.repeat(np.arange(len(table)), lengths), np.array(rows, np.int64)
    inside = targets != ABSENT
    cited, distinct = pd.factorize(np.array(works, np.int64))
    by = ", ".join(f"{amount:,} by {way}" for way, amount in ways.most_common())
    notes = [
        f"Column {column.label} gave {count_of(inside.sum(), 'citation')} within the file"
        + (f": {by}." if by else ".")
    ]
    if other is not None:
        notes.append(f"Its references name column {other.label}.")
    if not inside.all():
        nodes = count_of(len(pd.unique(cited[~inside])), "absent node")
        notes.append(
            f"{count_of((~inside).sum(), 'reference')} to {nodes} made no edge: {listed(absent)}."
        )
    if len(targets) and inside.sum() <= _NEXT_TO_NONE * np.count_nonzero(lengths):
        notes.append(
            f"Warning: next to none of the {count_of(len(targets), 'reference')} in "
            f"{quoted(column.name)} match a paper in the file. That is usual for a few papers or a "
            "loose search; otherwise check that the file has the ids or DOIs that they name."
        )
    citing = sp.csr_array(
        (np.ones(len(cited), np.float32), (sources, cited)), (len(table), len(distinct))
    )
    return Links(sources[inside], targets[inside], np.ones(inside.sum()), notes), citing.sign()


def _names(column: Column, ids: pd.Index) -> tuple[dict[str, int], Column | None]:
    """The row of each id, and of each value of any column that the references name far more."""
    named = {name: row for row, name in enumerate(ids)}
    splitter = Splitter(column.sample, named)
    works = {id_key(work) for cell in column.sample for work in splitter.split(cell)}

    def hits(values: Iterable[str]) -> int:
        return len(works.intersection(map(id_key, values)))

    candidates = [
        other
        for other in column.table.columns.values()
        if other is not column
        and other.distinct > 0.9 * other.filled > 0.3 * len(other.codes)
        and other.words < 4
    ]
    best = max(candidates, key=lambda other: hits(other.values), default=None)
    # A few numbers can match by chance.
    chance = 0.02 * len(works) if best and best.is_numeric else 0
    if best is None or hits(best.values) <= max(2 * hits(named), chance):
        return named, None
    return named | {name: row for row, name in enumerate(best.texts) if name}, best


def _keys(table: Table, named: dict[str, int]) -> dict[str, int]:
    """The row of every id in any spelling. One that two rows share names neither."""
    pairs = {(id_key(name), row) for name, row in named.items()}
    pairs |= {
        (loose(name), row)
        for name, row in named.items()
        if len(name) < 40 and not (name.isascii() and name.isidentifier())
    }
    for name in table.columns.keys() & {*ID_COLUMNS, OTHER_IDS}:
        cells = enumerate(table.columns[name].texts)
        pairs |= {(id_key(each), row) for row, cell in cells if cell for each in cell.split("|")}
    uses = Counter(key for key, _ in pairs)
    return {key: row for key, row in pairs if uses[key] == 1}
