"""Pajek `.net` files. networkx's reader merges vertices that share a label, and knows no lists."""

import re

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import quoted
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.readers.networks import names_are_ids
from gcnviz.datasets.tables.numerals import is_number
from gcnviz.datasets.tables.table import DIRECTED, Rows, Tables

EDGE_SECTIONS = ("*edges", "*arcs", "*edgeslist", "*arcslist", "*matrix")
_TOKEN = re.compile(r'"([^"]*)"|(\S+)')
Line = tuple[int, list[str]]


def read(file: File) -> Tables:
    size, first_side, sections = _sections(file)
    records: list[dict[str, str]] = [{} for _ in range(size)]
    for number, (vertex, *rest) in sections.get("*vertices", []):
        record = records[_position(file, number, vertex, size)]
        if record:
            raise InputError(f"{file.name}, line {number}: vertex {vertex} is listed twice")
        record.update(_attributes(rest))
    labels = [record.get("label", "") for record in records]
    ids = labels if names_are_ids(labels) else [str(number + 1) for number in range(size)]

    nodes, edges = Rows(file.name, "vertex", ["id"]), Rows(file.name, "line", ["source", "target"])
    for position, record in enumerate(records):
        nodes.add(position + 1, record | {"id": ids[position]})
    for section in EDGE_SECTIONS:
        for row, (number, tokens) in enumerate(sections.get(section, [])):
            for *ends, weight in _edges(section, row, tokens, size, first_side):
                source, target = (ids[_position(file, number, end, size)] for end in ends)
                edges.add(number, {"source": source, "target": target, "weight": weight})
    directed = any(sections.get(section) for section in ("*arcs", "*arcslist"))
    return Tables(file.stem, nodes.table(), edges.table(), (DIRECTED,) if directed else ())


def _sections(file: File) -> tuple[int, int, dict[str, list[Line]]]:
    """The number of vertices, and of the first of two modes, and the lines under each heading."""
    size, first_side, section = None, 0, ""
    sections: dict[str, list[Line]] = {}
    for number, line in enumerate(decode(file).split("\n"), start=1):
        tokens = [a or b for a, b in _TOKEN.findall(line)] if '"' in line else line.split()
        if not tokens or tokens[0].startswith("%"):
            continue
        if not tokens[0].startswith("*"):
            sections.setdefault(section, []).append((number, tokens))
            continue
        section = tokens[0].lower()
        if section == "*vertices":
            if size is not None or not "".join(tokens[1:2]).isdecimal():
                raise InputError(f"{file.name}, line {number}: expected one '*Vertices N' line")
            size = int(tokens[1][:18])
            first_side = int(tokens[2][:18]) if "".join(tokens[2:3]).isdecimal() else 0
            limits.NODES.check(size, file.name)
        sections.setdefault(section, [])
    if size is None:
        raise InputError(f"{file.name}: a Pajek file needs a '*Vertices N' line")
    if not sections.keys() & set(EDGE_SECTIONS):
        raise InputError(f"{file.name}: there is no *Edges or *Arcs line; it may be truncated")
    return size, first_side if first_side < size else 0, sections


def _attributes(tokens: list[str]) -> dict[str, str]:
    """A vertex's label and the `name value` pairs that follow its position and shape."""
    rest = tokens[1:]
    while rest and is_number(rest[0]):
        rest = rest[1:]
    pairs = rest[len(rest) % 2 :]
    named = dict(zip(pairs[::2], pairs[1::2], strict=True))
    drawing = ("ic", "bc", "lc", "x_fact", "y_fact", "s_size", "bw", "la", "lr", "lphi", "fos")
    return {n: value for n, value in named.items() if n not in drawing} | {
        "label": "".join(tokens[:1])
    }


def _edges(
    section: str, row: int, tokens: list[str], size: int, first_side: int
) -> list[tuple[str, str, str]]:
    if section == "*matrix":
        # In two modes, the rows are the first mode and the columns the second.
        two_modes = first_side and len(tokens) != size
        cells = enumerate(tokens, start=first_side + 1 if two_modes else 1)
        source = str(row % (first_side if two_modes else size) + 1)
        return [(source, str(n), cell) for n, cell in cells if cell.strip("0.")]
    if section.endswith("list"):
        return [(tokens[0], target, "1") for target in tokens[1:]]
    source, target, weight = [*tokens, "", ""][:3]
    return [(source, target, weight if is_number(weight) else "1")]


def _position(file: File, line: int, vertex: str, size: int) -> int:
    if not (vertex.isdecimal() and 1 <= int(vertex[:18]) <= size):
        found = quoted(vertex) if vertex else "nothing; the file may be truncated"
        raise InputError(
            f"{file.name}, line {line}: expected a vertex from 1 to {size}, not {found}"
        )
    return int(vertex) - 1
