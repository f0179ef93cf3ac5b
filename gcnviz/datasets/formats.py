"""The file formats, and which reader each goes to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets.files import File
from gcnviz.datasets.readers import (
    delimited,
    linqs,
    networks,
    node_link,
    npz,
    pajek,
    planetoid,
    workbook,
    xml_graphs,
)
from gcnviz.datasets.tables.pairing import pair
from gcnviz.datasets.tables.table import Table, Tables


@dataclass(frozen=True)
class Format:
    title: str
    patterns: str
    """File names, in lower case and separated by spaces."""
    read: Callable[[Any], Graph | Tables | list[Table]]
    """Gives a finished graph, a graph's two tables, or tables yet to be paired."""
    spans_files: bool = False
    """Whether `read` takes all of the format's files at once."""


FORMATS = (
    Format("CSV, TSV", "*.csv *.tsv *.tab", delimited.read),
    Format("edge lists", "*.txt *.edges *.edgelist *.el *.ncol *.dat *.data out.*", delimited.read),
    Format("xlsx", "*.xlsx *.xlsm", workbook.read),
    Format("GraphML, GEXF", "*.graphml *.gexf *.xml", xml_graphs.read),
    Format("GML", "*.gml", networks.read_gml),
    Format("Pajek", "*.net *.pajek", pajek.read),
    Format("JSON", "*.json *.cyjs *.jsonl *.ndjson", node_link.read),
    Format("npz", "*.npz", npz.read),
    Format("LINQS", "*.content *.cites", linqs.read, spans_files=True),
    Format("Planetoid", "ind.*.*", planetoid.read, spans_files=True),
)
TABLE_READERS = (delimited.read, workbook.read)


def format_of(name: str) -> Format | None:
    """The format that a file name ends with or, failing that, starts with."""
    patterns = [(pattern, each) for each in FORMATS for pattern in each.patterns.split()]
    patterns.sort(key=lambda entry: not entry[0].startswith("*"))
    return next((each for pattern, each in patterns if fnmatch(name.lower(), pattern)), None)


def read_table_file(file: File) -> list[Table]:
    return (workbook if file.suffix in (".xlsx", ".xlsm", ".xls") else delimited).read(file)


def read_files(files: list[File]) -> Graph | Tables:
    """What the files of one graph hold."""
    # A graph file often comes with a `NAME.txt` that describes it.
    if any((found := format_of(file.name)) and found.read not in TABLE_READERS for file in files):
        skipped = [file for file in files if file.suffix == ".txt"]
        if skipped:
            rest = read_files([file for file in files if file.suffix != ".txt"])
            note = f"Left out {listed(file.name for file in skipped)}."
            return replace(rest, notes=(note, *rest.notes))
    groups: dict[Format, list[File]] = {}
    for file in files:
        found = format_of(file.name)
        if found is None:
            raise InputError(
                f"{file.name}: this kind of file is not read; use "
                f"{', '.join(each.title for each in FORMATS)}, or a zip, gz or tgz of them"
            )
        groups.setdefault(found, []).append(file)

    tables: list[Table] = []
    graphs: list[Graph | Tables] = []
    for found, group in groups.items():
        for content in [found.read(group)] if found.spans_files else map(found.read, group):
            if isinstance(content, list):
                tables += content
            else:
                graphs.append(content)
    if len(graphs) > 1 or (graphs and tables):
        raise InputError(
            f"{listed(file.name for file in files)} hold more than one graph; give one"
        )
    whole = graphs[0] if graphs else pair(tables)
    return _with_original_edges(whole) if isinstance(whole, Tables) else whole


def _with_original_edges(tables: Tables) -> Tables:
    """Exported graph files also hold derived and learned edges, which are not the graph's own."""
    edges = tables.edges
    if edges is None or len(marks := edges.named(("original", "kind"))) != 2:
        return tables
    cells = edges.cells
    added = (cells[marks[0].name].str.lower() == "false").to_numpy()
    if not added.any() or not (cells[marks[1].name][~added].isin(("own", "removed"))).all():
        return tables
    note = (
        f"Left out {count_of(added.sum(), 'edge')} that an earlier run derived, added or learned."
    )
    return replace(tables, edges=replace(edges, cells=cells[~added]), notes=(*tables.notes, note))
