"""Excel workbooks: each visible sheet is a table."""

import io
import warnings
import zipfile
from typing import Any

import pandas as pd

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import quoted
from gcnviz.datasets.files import File
from gcnviz.datasets.tables.grid import find_table
from gcnviz.datasets.tables.table import Table, cell_text


def read(file: File) -> list[Table]:
    try:
        grids = _grids(file)
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError(
            f"{file.name}: this is not an Excel workbook, or it is truncated or locked ({error})"
        ) from error
    tables = [
        find_table(f"{file.name}, sheet {quoted(title)}" if len(grids) > 1 else file.name, grid)
        for title, grid in grids.items()
    ]
    if not any(map(len, tables)):
        raise InputError(f"{file.name}: the workbook has no rows of data")
    return [table for table in tables if len(table)]


def _grids(file: File) -> dict[str, pd.DataFrame]:
    import openpyxl

    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        limits.BYTES.check(sum(member.file_size for member in archive.infolist()), file.name)
    with warnings.catch_warnings():
        # They are about styles and validation rules, which are not read.
        warnings.filterwarnings("ignore", module="openpyxl")
        book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        return {sheet.title: grid for sheet in visible if not (grid := _grid(file, sheet)).empty}


def _grid(file: File, sheet: Any) -> pd.DataFrame:
    # A sheet's declared size is often wrong, and may be vast.
    sheet.reset_dimensions()
    rows: dict[int, list[str]] = {}
    width = 0
    for number, row in enumerate(sheet.iter_rows(values_only=True), start=1):
        width = max(width, len(row))
        limits.EDGES.check(number, file.name)
        limits.CELLS.check(width * len(rows), file.name)
        if row:
            rows[number] = [cell_text(value) for value in row]
    padded = [row + [""] * (width - len(row)) for row in rows.values()]
    return pd.DataFrame(padded, index=list(rows), dtype=str)
