"""CSV, TSV and plain edge lists."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pandas as pd

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.grid import COMMENT, find_table
from gcnviz.datasets.tables.table import Table

SPACES = " "
USUAL_MARKS = {"\t": None, ";": ",", ",": ".", "|": ".", SPACES: None}
"""The separators in order of preference, with the decimal mark that each suggests."""
SAMPLE_ROWS = 200
_BYTES_AT_ONCE = 8_000_000

_REMARK = rf'"?{COMMENT}.*|%.*|sep=.'
# Remarks, and any titles among them, up to the first line that has a separator.
_PREAMBLE = re.compile(rf'(?:(?:{_REMARK}|[^\t,;"\n]*)\n){{0,200}}', re.MULTILINE)
# What networkx's `write_edgelist` puts after each edge.
_EDGE_DATA = re.compile(r" \{(?:.*'weight': (?:np\.\w+\()?([^,})]+))?.*\}$", re.MULTILINE)
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
_FORMULA_GUARD = r"^'('*[=+@-])"


def read(file: File) -> list[Table]:
    text = decode(file)
    is_two_mode = bool(re.match(r"%\s*bip\b", text))  # KONECT
    text, remark = _without_remarks(text)
    if re.match(r"\s*\S+ \S+ \{('.*)?\}$", text, re.MULTILINE):
        text = _EDGE_DATA.sub(r" \1", text)

    if _is_wos_table(text):
        text = "\n".join(map(_quoted_line, text.split("\n")))
    separator = _separator(file, text)
    if separator == SPACES:
        text = re.sub(rf"^{COMMENT}.*", "", text.replace("\t", " "), flags=re.MULTILINE)
    sample = _rows(text, separator)
    if not sample:
        raise InputError(f"{file.name}: the file has no rows")
    _check_not_prose(file, sample, separator)
    lengths = [len(row) for row in sample]
    grid = _grid(file, text, separator, max(lengths))
    _check_whole(file, text, separator, grid, lengths)

    names = [name.strip() for row in _rows(remark, separator) for name in row]
    is_named = len(names) == max(lengths) > 1
    usually_named = file.suffix in (".csv", ".tsv", ".tab") and separator != SPACES
    row_names = _has_row_names(sample)
    table = find_table(
        file.name,
        grid,
        usual_mark=USUAL_MARKS[separator],
        expects_header=(usually_named or max(lengths) > 4) and not is_named,
        commented_header=names
        if is_named and (usually_named or headers.edge_ends(names))
        else None,
        row_names=row_names,
    )
    _check_overflow(table, grid, separator, lengths, row_names, names if is_named else [])
    return [replace(table, is_two_mode=is_two_mode, ragged=_raggedness(table, grid, lengths))]


def _is_wos_table(text: str) -> bool:
    return bool(re.match(r"\s*(?:\w\w\t)+TI\t(?:\w\w\t)+", text))


def _quoted_line(line: str) -> str:
    """Web of Science quotes no cell, so a quotation mark that opens one belongs to its text."""
    if '\t"' not in line:
        return line
    cells = line.split("\t")
    return "\t".join(
        '"' + cell.replace('"', '""') + '"'
        if cell.startswith('"') and not _QUOTED.fullmatch(cell)
        else cell
        for cell in cells
    )


def _check_not_prose(file: File, sample: list[list[str]], separator: str) -> None:
    if separator != SPACES and any(any(map(headers.is_known, row)) for row in sample[:12]):
        return
    lines = [separator.join(row).strip() for row in sample]
    words = [word.strip(".,;:!?()\"'") for line in lines for word in line.split()]
    wordy = len(words) >= 4 * len(lines) and sum(map(str.isalpha, words)) > 0.75 * len(words)
    sentences = sum(line.endswith((".", "!", "?")) for line in lines)
    widths = Counter(map(len, sample))
    uneven = max(widths.values()) < 0.8 * len(sample) or widths[1] == len(sample) or not lines[1:]
    if sentences:
        is_prose = uneven or separator == SPACES or sentences == len(lines) < 4
    else:
        is_prose = uneven and separator in (SPACES, "\t") and len(words) >= 6 * len(lines)
    if wordy and is_prose:
        raise InputError(f"{file.name}: this is running text, not a table or a list of edges")


def _raggedness(table: Table, grid: pd.DataFrame, lengths: list[int]) -> str:
    """Without names for its columns, only a weight may be there on some rows and not others."""
    if len(table.columns) < 3 or (table.has_header and any(map(headers.is_known, table.columns))):
        return ""
    if len(set(lengths[-len(table) :] + lengths[:1])) == 1 and not (grid.iloc[:, -1] != "").any():
        return ""
    columns = list(table.columns.values())
    partial = [column for column in columns[2:] if column.blank.any()]
    if not partial or (len(columns) == 3 and columns[2].is_numeric and not table.has_header):
        return ""
    widths = sum((~column.blank).astype(int) for column in columns)
    longest, shortest = np.argmax(widths), np.argmin(widths)
    return (
        f"{table.where}, {table.place(longest)}: it has {np.max(widths)} cells, but "
        f"{table.place(shortest)} has {np.min(widths)}. Give one edge a row, under a header "
        "such as 'source,target', with commas or tabs between names that hold spaces"
    )


def _without_remarks(text: str) -> tuple[str, str]:
    """The text with its opening remarks blanked, and the last of them, which may name columns."""
    preamble = match[0] if (match := _PREAMBLE.match(text)) else ""
    remark = re.compile(rf"^(?:{_REMARK})$", re.MULTILINE)
    last = ["", *remark.findall(preamble)][-1]
    return remark.sub("", preamble) + text[len(preamble) :], last.lstrip("# ")


def _rows(text: str, separator: str) -> list[list[str]]:
    """The first rows that hold anything."""
    # One cell of references can pass the csv module's limit, which is global, so lines are cut.
    lines = (line.strip(" \n") + "\n" for line in io.StringIO(text[:4_000_000]))
    short = (
        re.sub(r'[^"\t;,| \n]{20,}', "x", line) if len(line) > 9999 else line for line in lines
    )
    rows: list[list[str]] = []
    reader = csv.reader(short, delimiter=separator, skipinitialspace=True)
    try:
        rows.extend(islice((row for row in reader if "".join(row).strip()), SAMPLE_ROWS))
    except csv.Error:
        return rows
    return rows


def _separator(file: File, text: str) -> str:
    """The separator that divides most rows, and most evenly."""
    shares = {}
    for separator in USUAL_MARKS:
        lengths = [len(row) for row in _rows(text, separator)] or [1]
        divided = Counter(length for length in lengths if length > 1)
        shares[separator] = (
            divided.total() / len(lengths),
            max(divided.values(), default=0) / len(lengths),
        )
    _, evenly_spaced = shares.pop(SPACES)
    best = max(shares, key=lambda separator: sum(shares[separator]))
    if shares[best][0] >= 0.5:
        return best
    if evenly_spaced > 0.9 or (
        evenly_spaced and file.suffix != ".csv" and not shares[best][0] > 0.2
    ):
        return SPACES
    # Rows typed by hand may stop after their first cell. Otherwise there is one column.
    return next((each for each in shares if each in text.lstrip().partition("\n")[0]), "\t")


def _grid(file: File, text: str, separator: str, width: int) -> pd.DataFrame:
    lines = text.count("\n")
    limits.COLUMNS.check(width, file.name)
    limits.CELLS.check(lines * width, file.name)
    limits.EDGES.check(lines - SAMPLE_ROWS, file.name)
    try:
        chunks = pd.read_csv(
            io.BytesIO(text.encode()),
            sep=r"\s+" if separator == SPACES else separator,
            # The spare column takes a separator at the end of a row.
            names=range(width + 1),
            dtype=str,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            # The parser holds several copies of what it reads at once.
            chunksize=1 + lines * _BYTES_AT_ONCE // len(text) + SAMPLE_ROWS,
        )
        grid = pd.concat(chunk.apply(lambda cells: cells.str.strip()) for chunk in chunks)
    except pd.errors.ParserError as error:
        raise _explain(file, str(error)) from error
    if re.search(r"'[=+@-]", text):
        grid = grid.apply(lambda cells: cells.str.replace(_FORMULA_GUARD, r"\1", regex=True))
    return grid.set_axis(pd.RangeIndex(1, len(grid) + 1))


def _explain(file: File, message: str) -> InputError:
    if found := re.search(r"in line (\d+), saw (\d+)", message):
        return InputError(
            f"{file.name}, row {found[1]}: {found[2]} cells is more than rows above have"
        )
    if found := re.search(r"starting at row (\d+)", message):
        return InputError(
            f"{file.name}, row {int(found[1]) + 1}: a quotation mark is never closed; the file may "
            "be truncated"
        )
    return InputError(f"{file.name}: this is not a table ({' '.join(message.split())})")


def _check_whole(
    file: File, text: str, separator: str, grid: pd.DataFrame, lengths: list[int]
) -> None:
    """Refuse a file that stops in mid-row, or in which a stray quotation mark swallows rows."""
    last = grid.iloc[-1].tolist()
    if not text.endswith("\n") and not any("\n" in cell for cell in last):
        cells = [len(row) for row in _rows(text.rpartition("\n")[2], separator)]
        expected = min(lengths[1:-1] or lengths[:1])
        if cells and cells[0] < expected and not re.match(COMMENT, last[0]):
            raise InputError(
                f"{file.name}, row {len(grid)}: the file stops after {count_of(cells[0], 'cell')} "
                f"of {expected}; it may be truncated"
            )
    if len(grid) < text.count("\n") + (not text.endswith("\n")):
        gap = re.escape(separator)
        quoted_cells = re.finditer(
            rf'(?:^|{gap}) *"((?:[^"]|"")*+)" *(?=([^{gap}\n])?)', text, re.M
        )
        for cell in quoted_cells:
            if cell[2] and "\n" in cell[1] and separator != SPACES:
                line = text.count("\n", 0, cell.start(1)) + 1
                raise InputError(f"{file.name}, line {line}: a quotation mark is never closed")


def _has_row_names(sample: list[list[str]]) -> bool:
    """Whether every row has a name of its own before the cells that the header names."""
    header, *body = sample
    longer = all(len(row) == len(header) + 1 for row in body) and any(row[-1] for row in body)
    return longer and len(header) > 1 and len({row[0] for row in body}) == len(body) > 1


def _check_overflow(
    table: Table,
    grid: pd.DataFrame,
    separator: str,
    lengths: list[int],
    row_names: bool,
    names: list[str],
) -> None:
    """A row that goes on past the header has a separator inside one of its values."""
    if not table.has_header or not len(table):
        return
    above = int((grid.loc[: table.cells.index[0] - 1] != "").any(axis=1).sum())
    width = max([*lengths[:above], len(names)]) + row_names
    beyond = (grid.iloc[:, width:].loc[table.cells.index] != "").any(axis=1).to_numpy()
    if beyond.any():
        raise table.fault(
            beyond.argmax(),
            f"there are more cells than the {width} columns; put quotation marks around any "
            f"value that holds {separator!r}",
        )
