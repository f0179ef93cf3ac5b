"""Tables of text, as they are read and before their columns are given a meaning."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import listed, quoted
from gcnviz.datasets.decoding import tidy
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.numerals import NO_NUMBER, decimal_mark, is_number, to_number

SAMPLE = 300
"""How many different values are looked at to tell what kind of column they fill."""
UNNAMED = "unnamed"
DIRECTED = "The source's edges have directions, which are not used: each joins its ends both ways."


@dataclass(frozen=True, eq=False)
class Table:
    where: str
    """The file, and the sheet if it has several."""
    cells: pd.DataFrame
    """Stripped text, empty where blank. The index numbers the rows as the file does."""
    unit: str = "row"
    """What the index counts."""
    has_header: bool = True
    usual_mark: str | None = "."
    """The decimal mark that the file's form suggests."""
    notes: tuple[str, ...] = ()
    written: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What the files call each column, where columns have been renamed."""
    original: pd.DataFrame | None = None
    """The cells as the file has them, if one table was rewritten. They stay the nodes' columns."""
    is_two_mode: bool = False
    """Whether the file says that its edges join two kinds of node."""
    ragged: str = ""
    """Why the rows, if they list edges, cannot be trusted."""

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def columns(self) -> dict[str, "Column"]:
        return {str(name): Column(self, str(name), cells) for name, cells in self.cells.items()}

    @cached_property
    def decimal_mark(self) -> str | None:
        return decimal_mark(self.cells.iloc[:50, :200].to_numpy().ravel()) or self.usual_mark

    def named(self, words: tuple[str, ...]) -> list["Column"]:
        return [self.columns[name] for name in headers.matching(self.columns, words)]

    def called(self, name: str) -> list["Column"]:
        """The columns of this name in any letter case, or else that had it in the files."""
        if name in self.columns:
            return [self.columns[name]]
        key = headers.key(name.removesuffix(".display_name"))
        renamed = [now for now, was in self.written.items() if key in map(headers.key, was)]
        return (
            self.named((headers.key(name),))
            or self.named((key,))
            or [self.columns[n] for n in renamed if n in self.columns][:1]
        )

    def find(self, name: str) -> "Column":
        """The column that a user names."""
        found = self.called(name)
        if len(found) != 1:
            raise InputError(
                f"{self.where}: there is no column {quoted(name)}; "
                f"it has {listed(self.columns, 20)}"
            )
        return found[0]

    def place(self, position: int | np.integer) -> str:
        return f"{self.unit} {self.cells.index[position]}"

    def fault(self, position: int | np.integer, cause: str) -> InputError:
        return InputError(f"{self.where}, {self.place(position)}: {cause}")


@dataclass(frozen=True, eq=False)
class Tables:
    """The node table and the edge table of one graph. Either may be absent."""

    name: str
    nodes: Table | None
    edges: Table | None
    notes: tuple[str, ...] = ()


class Column:
    """One column, held as its different `values` and each row's index into them."""

    def __init__(self, table: Table, name: str, cells: pd.Series) -> None:
        self.table, self.name, self.key = table, name, headers.key(name)
        self.cells = cells
        self.blank: np.ndarray = (cells == "").to_numpy(dtype=bool)
        self.filled = len(cells) - int(self.blank.sum())

    @cached_property
    def _factorised(self) -> tuple[np.ndarray, np.ndarray]:
        """Not before it is needed, since it copies the text."""
        codes, values = pd.factorize(self.cells)
        return codes, values.to_numpy(dtype=object)

    @property
    def codes(self) -> np.ndarray:
        return self._factorised[0]

    @property
    def values(self) -> np.ndarray:
        return self._factorised[1]

    @cached_property
    def sample(self) -> list[str]:
        return [value for value in self.values[:SAMPLE] if value]

    @property
    def distinct(self) -> int:
        return len(self.values) - (self.filled < len(self.cells))

    @property
    def label(self) -> str:
        """Its name in the files, quoted."""
        names = dict.fromkeys(self.table.written.get(self.name, ()))
        return listed(names if len(names) == 1 or (names and self.name == "id") else [self.name])

    @property
    def texts(self) -> np.ndarray:
        return self.values[self.codes]

    @property
    def is_unique(self) -> bool:
        return self.distinct == len(self.codes)

    @cached_property
    def words(self) -> float:
        """The mean number of words in a value."""
        return float(np.mean([len(value.split()) for value in self.sample] or [0]))

    @cached_property
    def is_numeric(self) -> bool:
        """Whether most of its cells hold numbers."""
        rows = np.bincount(self.codes)
        kinds = [
            (is_number(value), amount)
            for value, amount in zip(self.values[:SAMPLE], rows, strict=False)
            if value.lower() not in NO_NUMBER
        ]
        return sum(n for number, n in kinds if number) > 0.7 * sum(n for _, n in kinds)

    @cached_property
    def is_vector(self) -> bool:
        """Whether its cells each list several numbers, and most of them equally many."""
        if self.is_numeric or not self.sample:
            return False
        lengths = []
        for cell in self.sample[:20]:
            entries = _entries(cell)
            if cell.lower() not in NO_NUMBER:
                if len(entries) < 2 or not all(map(is_number, entries)):
                    return False
                lengths.append(len(entries))
        return max(map(lengths.count, lengths), default=0) > 0.8 * len(lengths)

    @cached_property
    def has_fractions(self) -> bool:
        mark = decimal_mark(self.sample) or "."
        return self.is_numeric and any((to_number(each, mark) or 0) % 1 > 0 for each in self.sample)

    @cached_property
    def counts_rows(self) -> bool:
        """Whether it holds each number from 0 or 1 upwards once."""
        if not (self.is_unique and self.is_numeric):
            return False
        numbers = np.sort(pd.to_numeric(self.values, errors="coerce"))
        return bool(numbers[0] in (0, 1) and (np.diff(numbers) == 1).all())

    @cached_property
    def numbers(self) -> np.ndarray:
        """Each row's number, or NaN where it is blank. Vectors give a row of numbers."""
        if self.is_vector:
            return self._vectors()[self.codes]
        mark = decimal_mark(self.sample) or self.table.decimal_mark
        numbers = np.full(len(self.values), np.nan)
        if mark != ",":
            numbers[:] = pd.to_numeric(self.values, errors="coerce")
        for index in np.flatnonzero(~np.isfinite(numbers)):
            text = self.values[index]
            number = to_number(text, mark or ".")
            if number is None:
                raise self.fault(index, "is not a number")
            if mark is None and "," in text and number != to_number(text, ","):
                raise self.fault(index, "may have a decimal comma or a thousands comma")
            numbers[index] = number
        return numbers[self.codes]

    def _vectors(self) -> np.ndarray:
        lists = [[] if cell.lower() in NO_NUMBER else _entries(cell) for cell in self.values]
        width = next(filter(None, map(len, lists)))
        limits.CELLS.check(width * len(self.codes), self.table.where)
        vectors = np.full((len(lists), width), np.nan)
        for index, entries in enumerate(lists):
            if entries and len(entries) != width:
                raise self.fault(index, f"has {len(entries):,} numbers, not {width:,}")
            try:
                vectors[index] = entries or np.nan
            except ValueError:
                raise self.fault(index, "is not a list of numbers") from None
        if np.isinf(vectors).any():
            raise self.fault(np.isinf(vectors).any(axis=1).argmax(), "is not finite")
        return vectors

    def fault(self, index: int | np.integer, cause: str) -> InputError:
        """An error at the first row that holds `values[index]`."""
        return self.table.fault(
            np.argmax(self.codes == index),
            f"{quoted(self.values[index])} in column {quoted(self.name)} {cause}",
        )


def _entries(cell: str) -> list[str]:
    """The items of `1, 2`, `[1. 2.]`, `c(1,2)` or `1,5; 2,5`."""
    inner = cell.removeprefix("c(").strip("[](){} ")
    inner = inner.replace(",", ".") if ";" in inner or "|" in inner else inner
    return re.sub("[,;|]", " ", inner).split()


def cell_text(value: Any) -> str:
    """A value from a workbook, a graph file or a Python object, as a table would hold it."""
    if isinstance(value, str):
        return tidy(value).strip()
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, list | tuple | set):
        return "|".join(cell_text(each) for each in value)
    if isinstance(value, dict) or pd.isna(value) is True:
        return ""
    return repr(value).removesuffix(".0") if isinstance(value, float) else str(value)


def text_cells(frame: pd.DataFrame) -> pd.DataFrame:
    """Any table as `cell_text` would write it, with its rows and columns numbered from 0."""
    columns = {}
    for place, (_, cells) in enumerate(frame.reset_index(drop=True).items()):
        if cells.dtype.kind in "iub" and not cells.hasnans:
            columns[place] = cells.astype(str)
        elif cells.dtype.kind == "f":
            columns[place] = cells.astype(str).str.removesuffix(".0").where(cells.notna(), "")
        else:
            columns[place] = pd.array([*map(cell_text, cells.tolist())], dtype=str)
    return pd.DataFrame(columns, index=range(len(frame)))


def distinct_names(names: Iterable[str]) -> list[str]:
    """Column names with blanks filled in and repeats numbered."""
    taken: dict[str, None] = {}
    for position, name in enumerate(names, start=1):
        name = " ".join(name.split()) or UNNAMED
        while name in taken:
            name = f"{name} ({position})"
        taken[name] = None
    return list(taken)


class Rows:
    """Gathers a table one record at a time, for formats that are not laid out as tables."""

    def __init__(self, where: str, unit: str, first: Sequence[str] = ()) -> None:
        self.where, self.unit = where, unit
        self.cells: dict[str, list[str]] = {name: [] for name in first}
        self.places: list[int] = []

    def add(self, place: int, record: Mapping[Any, Any]) -> None:
        row = len(self.places)
        for name, value in record.items():
            column = self.cells.get(name)
            if column is None:
                column = self.cells[name] = []
                limits.COLUMNS.check(len(self.cells), self.where)
            if len(column) < row:
                column += [""] * (row - len(column))
            column.append(cell_text(value))
        self.places.append(place)
        if row % 1024 == 0:
            limits.EDGES.check(row, self.where)
            limits.CELLS.check(row * len(self.cells), self.where)

    def table(self) -> Table:
        names = distinct_names(map(cell_text, self.cells))
        padded = (cells + [""] * (len(self.places) - len(cells)) for cells in self.cells.values())
        frame = pd.DataFrame(dict(zip(names, padded, strict=True)), index=self.places, dtype=str)
        return Table(self.where, frame, self.unit)
