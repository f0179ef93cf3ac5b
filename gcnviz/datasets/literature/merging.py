"""Several tables of papers as one, with each paper once and under a stable id."""

import hashlib
import re
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from gcnviz.core.phrases import count_of
from gcnviz.datasets.literature.duplicates import Paper, originals
from gcnviz.datasets.literature.fields import FIELDS
from gcnviz.datasets.literature.identifiers import ID_COLUMNS, OTHER_IDS, id_kind, text_key
from gcnviz.datasets.literature.lists import Splitter
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import Column, Table


def merge(tables: list[Table], settled: int = 0) -> tuple[Table, np.ndarray]:
    """One table with a column `id`, and for each of its rows, which of `tables` first had it.

    The tables come from `as_papers`. The first `settled` rows stay apart, with their ids.
    """
    owns = [_own_ids(table) for table in tables]
    cells = _stacked(tables, owns)
    origins = np.repeat(np.arange(len(tables)), [len(table) for table in tables])
    papers = [
        Paper.of(record, origin)
        for record, origin in zip(_records(cells), origins.tolist(), strict=True)
    ]
    firsts, reasons = originals(papers, settled)
    cells = _combined(cells, firsts)
    origins = origins[cells.index]
    ids, sources = _ids(cells, origins, settled)
    cells = cells.drop(columns=["id", "weak id"])
    cells.insert(0, "id", ids)
    if "doi" in cells:
        cells["doi"] = cells["doi"].str.lower()

    written: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for table in tables:
        for name, was in table.written.items():
            written[name] += was
    own_names = {
        kind: [column.name for column, strong in filter(None, owns) if strong == (kind == "id")]
        for kind in ("id", "weak id")
    }
    in_files = written if len(tables) == 1 else {}
    written["id"] = tuple(
        name for kind in sources for name in own_names.get(kind) or in_files.get(kind, (kind,))
    )
    notes = [note for table in tables for note in table.notes]
    if len(tables) > 1 and len(tables[0]) > settled:
        counts = ", ".join(f"{len(table):,} from {table.where}" for table in tables)
        notes.append(f"Read {count_of(len(papers), 'record')}: {counts}.")
    if reasons:
        ways = ", ".join(f"{amount:,} by {way}" for way, amount in reasons.most_common())
        notes.append(f"Merged {count_of(reasons.total(), 'duplicate')}: {ways}.")
    if "title" in sources:
        notes.append(
            f"Made ids from the titles of {count_of(sources['title'], 'paper')} with none."
        )
    merged = replace(tables[0], written=dict(written), notes=tuple(notes))
    if len(tables) == 1:
        original = merged.original
        if original is not None and len(cells) < len(original):
            original = _first_filled(original.reset_index(drop=True), firsts)
            original = original.assign(**cells.filter([OTHER_IDS]))
        cells = cells.set_axis(tables[0].cells.index[cells.index])
        return replace(merged, cells=cells, original=original), origins
    where = f"{tables[0].where} and {count_of(len(tables) - 1, 'other file')}"
    cells = cells.set_axis(pd.RangeIndex(1, len(cells) + 1))
    return replace(merged, where=where, cells=cells, unit="paper", original=None), origins


def _own_ids(table: Table) -> tuple[Column, bool] | None:
    """The file's own names for its papers, and whether they outrank a database's."""
    first = table.columns.get(next(iter(table.written), ""))
    coded = first and first.name not in FIELDS and first.is_unique and first.words == 1
    candidates = [
        *(c for c in table.named(headers.ID) if c.key == "id" or c.distinct > 0.8 * len(table)),
        *([first] if first and coded and _is_code(first) else []),
        *table.named(("citationkey",)),
    ]
    for column in candidates:
        if column.name not in FIELDS and column.filled:
            is_weak = column.key == "citationkey" or (column.counts_rows and column.key != "id")
            return column, not is_weak
    return None


def _is_code(column: Column) -> bool:
    is_address = any("://" in value for value in column.sample)
    is_other = column.is_numeric or is_address or headers.is_bibliographic(column.name)
    return column.key.endswith("id") or not (is_other or column.key in headers.CLASS)


def _stacked(tables: list[Table], owns: list[tuple[Column, bool] | None]) -> pd.DataFrame:
    """Columns whose names differ only in case or spacing are one column."""
    names: dict[str, str] = {}
    frames = []
    for table, own in zip(tables, owns, strict=True):
        cells, extra = table.cells, {"id": "", "weak id": ""}
        if own:
            column, strong = own
            extra["id" if strong else "weak id"] = cells[column.name]
            cells = cells.drop(columns=column.name) if strong else cells
        renamed = {n: names.get(headers.key(n), n) for n in cells}
        if len(set(renamed.values())) == len(renamed):
            cells = cells.rename(columns=renamed)
        names |= {headers.key(name): name for name in cells}
        frames.append(cells.assign(**extra))
    every = list(dict.fromkeys(name for frame in frames for name in frame))
    stacked = pd.concat(
        [f.reindex(columns=every, fill_value="") for f in frames], ignore_index=True
    )
    return stacked[[*(f for f in FIELDS if f in stacked), *(n for n in stacked if n not in FIELDS)]]


def _records(cells: pd.DataFrame) -> list[dict[str, str]]:
    wanted = ["id", "weak id", "title", "year", "authors", OTHER_IDS, *ID_COLUMNS]
    return cells.reindex(columns=wanted, fill_value="").to_dict("records")


def _first_filled(cells: pd.DataFrame, groups: np.ndarray) -> pd.DataFrame:
    return cells.mask(cells == "").groupby(groups).first().fillna("")


def _combined(cells: pd.DataFrame, firsts: np.ndarray) -> pd.DataFrame:
    """Each field from the first record that has it; but all references, and all ids."""
    is_first = firsts == np.arange(len(firsts))
    if is_first.all():
        return cells
    involved = np.isin(firsts, firsts[~is_first])
    records, groups = cells[involved], firsts[involved]
    combined = _first_filled(records, groups)
    if "references" in cells:
        splitter = Splitter(cells["references"], set(cells["id"]) - {""})
        lists = records["references"].groupby(groups).agg(lambda c: [*filter(None, c.unique())])
        combined["references"] = ["".join(c) if len(c) < 2 else splitter.joined(c) for c in lists]
    columns = [name for name in ("id", *ID_COLUMNS, OTHER_IDS) if name in cells]
    lost: dict[int, dict[str, None]] = defaultdict(dict)
    kept = {
        first: {v.lower() for v in row}
        for first, *row in combined[[c for c in columns if c != OTHER_IDS]].itertuples()
    }
    for first, row in zip(groups, records[columns].to_numpy(), strict=True):
        lost[first] |= {v: None for v in row if v and v.lower() not in kept[first]}
    if any(lost.values()):
        combined[OTHER_IDS] = ["|".join(lost[first]) for first in combined.index]
    return pd.concat([cells[~involved], combined]).sort_index().fillna("").astype(str)


def _ids(cells: pd.DataFrame, origins: np.ndarray, settled: int) -> tuple[list[str], Counter[str]]:
    """The file's own id, a database's, the DOI, a citation key or row number, or the title."""
    # Row numbers of one file mean nothing beside the same numbers in another.
    names = cells["id"].where(cells["id"] != "", cells["weak id"])
    numbers_clash = names[names.str.isdecimal()].duplicated().any()
    ids: list[str] = []
    taken: dict[str, int] = {}
    sources: Counter[str] = Counter()
    for row, (record, origin) in enumerate(zip(_records(cells), origins, strict=True)):
        own = record["id"]
        # An id that one file repeats for another paper is the file's fault, and is refused later.
        if row < settled or (own and taken.get(own) == origin and not id_kind(own)):
            kind, name = "id", own
        else:
            if numbers_clash and record["weak id"].isdecimal():
                record["weak id"] = ""
            kinds = (
                k for k in ("id", *ID_COLUMNS, "weak id") if record[k] and record[k] not in taken
            )
            kind = next(kinds, "title")
            name = record[kind] if kind != "title" else _made_id(record, taken)
        ids.append(name)
        taken[name] = origin
        sources[kind] += 1
    return ids, sources


def _made_id(record: dict[str, str], taken: dict[str, int]) -> str:
    digest = hashlib.sha256(text_key(record["title"]) + record["year"].encode()).hexdigest()[:6]
    words = re.findall(r"\w+", record["title"].lower())[:3]
    name = stem = "-".join([*words, digest])
    for copy in range(2, len(taken) + 2):
        if name not in taken:
            break
        name = f"{stem}-{copy}"
    return name
