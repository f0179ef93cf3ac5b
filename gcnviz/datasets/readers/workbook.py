"""Excel workbooks: each visible sheet is a table."""

import io
import zipfile

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import quoted
from gcnviz.datasets.files import DAMAGE, File
from gcnviz.datasets.tables.grid import find_table
from gcnviz.datasets.tables.table import Table, cell_text


def read(file: File) -> list[Table]:
    try:
        grids = _grids(file)
    except (CalamineError, *DAMAGE) as error:
        raise InputError(
            f"{file.name}: this is not an Excel workbook, or is truncated, locked or vast ({error})"
        ) from error
    tables = [
        find_table(f"{file.name}, sheet {quoted(title)}" if len(grids) > 1 else file.name, grid)
        for title, grid in grids.items()
    ]
    if not any(map(len, tables)):
        raise InputError(f"{file.name}: the workbook has no rows of data")
    return [table for table in tables if len(table)]


def _grids(file: File) -> dict[str, pd.DataFrame]:
    if file.data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            limits.BYTES.check(sum(member.file_size for member in archive.infolist()), file.name)
    book, grids = CalamineWorkbook.from_filelike(io.BytesIO(file.data)), {}
    for each in book.sheets_metadata:
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
            limits.COLUMNS.check(sheet.width, file.name)
            if sheet.start is not None:
                rows = [[*map(cell_text, row)] for row in sheet.to_python()]
                numbers = pd.RangeIndex(len(rows)) + sheet.start[0] + 1
                grids[each.name] = pd.DataFrame(rows, index=numbers, dtype=str)
    return grids
