"""The table inside a grid of cells: past titles and blank rows, with or without a header."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.numerals import NO_NUMBER, is_number
from gcnviz.datasets.tables.table import Table, distinct_names

TOP_ROWS = 40
COMMENT = r"(?:[#%]+(?: |$)|```)"
Row = list[str]


def find_table(
    where: str,
    grid: pd.DataFrame,
    *,
    usual_mark: str | None = ".",
    expects_header: bool = True,
    commented_header: Row | None = None,
    row_names: bool = False,
) -> Table:
    """`grid` holds stripped text and is indexed by row number.

    `commented_header` names the columns if the grid does not. With `row_names`, the header has no
    cell for the first column, as R's `write.table` saves it.
    """
    filled = (grid != "").to_numpy(dtype=bool)
    lone = np.flatnonzero(filled.sum(axis=1) == 1)
    filled = filled.copy()
    filled[lone[grid.iloc[lone, 0].str.match(COMMENT).to_numpy(dtype=bool)]] = False
    grid = grid.loc[filled.any(axis=1), filled.any(axis=0)]
    if grid.empty:
        return Table(where, pd.DataFrame())

    top: list[Row] = grid.iloc[:TOP_ROWS].to_numpy().tolist()
    start = _named_header(top)
    notes = []
    if start is not None:
        has_header = True
    else:
        start = _first_full_row(top)
        evidence = _is_header(grid.iloc[start:])
        has_header = expects_header if evidence is None else evidence
        if evidence is None and has_header:
            notes.append(f"{where}: took {listed(top[start])} as the column names.")
    if start:
        notes.append(f"{where}: skipped {count_of(start, 'row')} above the table.")

    body = grid.iloc[start + has_header :]
    names = top[start]
    if not has_header:
        has_header = commented_header is not None and len(commented_header) == len(names)
        numbered = [f"column {number + 1}" for number in range(len(names))]
        names = commented_header if commented_header and has_header else numbered
    elif row_names and not names[-1]:
        names = ["", *names[:-1]]
        notes.append(
            f"{where}: every row has one more cell than the header, so the first is taken as the "
            "row's name, as R writes it."
        )
    body = _without_extras(where, body, names, notes)
    used = [
        bool(name and has_header) or (body.iloc[:, i] != "").any() for i, name in enumerate(names)
    ]
    cells = body.loc[:, used].set_axis(distinct_names(np.array(names, object)[used]), axis=1)
    return Table(where, cells, has_header=has_header, usual_mark=usual_mark, notes=tuple(notes))


def _width(row: Row) -> int:
    return sum(map(bool, row))


def _named_header(top: list[Row]) -> int | None:
    """The row with most of the usual column names, if there is one."""
    widest = max(map(_width, top))
    first_full = next(i for i, row in enumerate(top) if _width(row) == widest)
    best, best_score = None, (0, 0)
    for index, row in enumerate(top[:12]):
        known, width = sum(map(headers.is_known, row)), _width(row)
        unmistakable = known >= 2 and 2 * known >= width
        likely = known and index <= first_full and 2 * width > widest
        if (unmistakable or likely) and (known, width) > best_score:
            best, best_score = index, (known, width)
        if any(map(is_number, row)) and width == widest and best is not None:
            break
    return best


def _first_full_row(top: list[Row]) -> int:
    widths = [_width(row) for row in top]
    usual = max(Counter(widths).items(), key=lambda item: (item[1], item[0]))[0]
    needed = max(usual, min(max(widths), 2))
    for index, row in enumerate(top):
        # R and pandas give the column of row numbers no name.
        above_data = any(is_number(cell) for other in top[index + 1 : index + 2] for cell in other)
        unnamed_index = widths[index] >= 2 and (not row[0] or above_data)
        # `1 2` above `2 3 0.5` is an edge with no weight, not a title.
        is_data = widths[index] >= 2 and all(is_number(cell) for cell in row if cell)
        if widths[index] + unnamed_index >= needed or is_data or _recurs(row, top[index + 1 :]):
            return index
    return 0


def _recurs(row: Row, below: list[Row]) -> bool:
    return _width(row) >= 2 and any(
        cell and cell in other[:2] for cell in row[:2] for other in below
    )


def _is_header(grid: pd.DataFrame) -> bool | None:
    """Whether the first row names the columns; None if nothing tells."""
    first, body = grid.iloc[0].tolist(), grid.iloc[1:]
    columns = [[cell for cell in cells if cell] for cells in body.iloc[:TOP_ROWS].to_numpy().T]
    numeric = [len(cells) > 0 and np.mean([*map(is_number, cells)]) > 0.9 for cells in columns]
    ends = body.iloc[:, :2]
    if ends.isin([cell for cell in first[:2] if cell and not is_number(cell)]).any(axis=None):
        # A matrix names its columns as it names its rows, and leaves the corner blank.
        return not first[0] and len(first) > 2
    over_numbers = [cell for cell, flag in zip(first, numeric, strict=True) if flag]
    if any(cell.lower() not in NO_NUMBER and not is_number(cell) for cell in over_numbers):
        return True
    if not first[0] or (len(first) > 4 and first == [str(n) for n in range(len(first))]):
        return True
    if any(map(is_number, first)):
        return False
    shapes = [[re.sub(r"\d+", "0", cell) for cell in cells] for cells in (first, *columns)]
    if any(shape in below for shape, below in zip(shapes[0], shapes[1:], strict=True)):
        return False
    return True if len(set(shapes[0])) == 1 and len(first) > 1 else None


def _without_extras(where: str, body: pd.DataFrame, names: Row, notes: list[str]) -> pd.DataFrame:
    """The rows of data, without a repeated header, a row of units or a row of totals."""
    suspects = body[body.iloc[:, 0] == names[0]]
    if len(suspects) and len(names) > 1:
        body = body.drop(suspects.index[(suspects == names).all(axis=1)])
    if len(body) < 3:
        return body
    if _holds_units(*body.iloc[:TOP_ROWS].to_numpy().tolist()):
        notes.append(f"{where}: skipped row {body.index[0]}, which holds units.")
        body = body.iloc[1:]
    label, *rest = [cell for cell in body.iloc[-1] if cell]
    is_total = headers.key(label) in ("total", "totals", "grandtotal", "sum")
    if is_total and rest and all(map(is_number, rest)) and (body == label).sum().sum() == 1:
        notes.append(f"{where}: skipped row {body.index[-1]}, which holds totals.")
        body = body.iloc[:-1]
    return body


def _holds_units(first: Row, *below: Row) -> bool:
    """Whether the first row has no numbers, and has its text only above numbers."""
    noted = [index for index, cell in enumerate(first) if cell]
    # Text in the first two cells alone may be an id, or the ends of an edge.
    if (first[0] and max(noted) < 2) or any(map(is_number, first)):
        return False
    columns = [[row[index] for row in below if row[index]] for index in noted]
    return all(cells and all(map(is_number, cells)) for cells in columns)
