"""LINQS text files: `NAME.content` (id, words, class) and `NAME.cites` (cited, citing)."""

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, quoted
from gcnviz.datasets.builder import build_graph
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File

ROWS_AT_ONCE = 2_000


def read(files: list[File]) -> Graph:
    if sorted(file.suffix for file in files) != [".cites", ".content"]:
        raise InputError(f"{files[0].name}: a LINQS graph is one .content and one .cites file")
    cites, content = sorted(files, key=lambda file: file.suffix)
    ids, words, classes = _papers(content)
    ends = ids.get_indexer(names := _citations(cites)).reshape(-1, 2)
    present = (ends >= 0).all(axis=1)
    notes = []
    if not present.all():
        absent = len(set(names[ends.ravel() < 0]))
        notes.append(
            f"Dropped {count_of((~present).sum(), 'citation')} of {count_of(absent, 'paper')} that "
            f"{content.name} does not list."
        )
    sources, targets = ends[present].T
    return build_graph(
        content.stem, ids, sources, targets, matrix=words, classes=classes, notes=notes
    )


def _lines(file: File) -> dict[int, str]:
    lines = enumerate(decode(file).split("\n"), start=1)
    return {number: line.strip() for number, line in lines if line.strip()}


def _papers(file: File) -> tuple[pd.Index, sp.csr_array, list[str]]:
    rows: dict[str, int] = {}
    words, classes = [], []
    for number, line in _lines(file).items():
        first, *rest = line.split(None, 1)
        middle = "".join(rest).rsplit("\t" if "\t" in line else None, 1)
        if len(middle) < 2:
            raise InputError(f"{file.name}, row {number}: expected an id, features and a class")
        if rows.setdefault(first, number) != number:
            raise InputError(
                f"{file.name}, row {number}: the id {quoted(first)} is also on row {rows[first]}"
            )
        words.append(middle[0])
        classes.append(middle[1].strip().replace("_", " "))
    if not rows:
        raise InputError(f"{file.name}: the file is empty")
    return pd.Index(list(rows), dtype=object), _matrix(file, words, list(rows.values())), classes


def _matrix(file: File, lines: list[str], numbers: list[int]) -> sp.csr_array:
    width = len(lines[0].split())
    blocks = []
    for start in range(0, len(lines), ROWS_AT_ONCE):
        block = lines[start : start + ROWS_AT_ONCE]
        values = _numbers(block, width)
        if values is None:
            bad = next(i for i, line in enumerate(block) if _numbers([line], width) is None)
            raise InputError(
                f"{file.name}, row {numbers[start + bad]}: expected {count_of(width, 'number')} "
                "between the id and the class; the file may be truncated"
            )
        blocks.append(sp.csr_array(values))
    return sp.vstack(blocks, format="csr")


def _numbers(lines: list[str], width: int) -> np.ndarray | None:
    try:
        values = np.loadtxt(lines, np.float32, comments=None, ndmin=2)
    except ValueError:
        return None
    return values if values.shape[1] == width else None


def _citations(file: File) -> np.ndarray:
    """Both ends of every citation, one after the other."""
    ends: list[str] = []
    for number, line in _lines(file).items():
        pair = line.split()
        if len(pair) != 2:
            raise InputError(f"{file.name}, row {number}: expected two ids, not {quoted(line)}")
        ends += pair
    return np.array(ends, dtype=object)
