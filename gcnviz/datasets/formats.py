"""The file formats, and which reader each goes to."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from fnmatch import fnmatch
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets.builder import Choice
from gcnviz.datasets.decoding import encoding_note, opening
from gcnviz.datasets.files import File
from gcnviz.datasets.literature import bibtex, tagged
from gcnviz.datasets.literature.fields import as_papers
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
    signature: str = "(?!)"
    """A pattern that the start of the text shows the format by, whatever the file is called."""
    is_text: bool = True


TABLES = Format("CSV, TSV", "*.csv *.tsv *.tab", delimited.read)
EDGE_LISTS = Format(
    "edge lists", "*.txt *.edges *.edgelist *.el *.ncol *.dat *.data out.*", delimited.read
)
WORKBOOKS = Format("Excel", "*.xlsx *.xlsm *.xls", workbook.read, is_text=False)
_TOP = r"(?:.{0,200}\n){0,12}?"
_TITLE_COLUMN = r'(?i)(?:.*\n)?.*[,;\t]"?(\w* ?title|TI|display_name)"?[,;\t]'
LITERATURE = (
    Format(
        "Web of Science",
        "*.ciw *.isi",
        tagged.WOS.read,
        signature=r"FN .*\s+VR |"
        + _TOP
        + r"(?:PT|AU) \S(?=(?s:.*)\nTI )(?s:.*)\n(?:SO|PY|AB|ER)\s",
    ),
    Format("RIS", "*.ris", tagged.RIS.read, signature=_TOP + r" *TY[ \t]{1,3}-\s"),
    Format("PubMed", "*.nbib *.medline", tagged.PUBMED.read, signature=_TOP + r"PMID ?- *\d"),
    Format(
        "BibTeX",
        "*.bib *.bibtex",
        bibtex.read,
        signature=_TOP + r" *@[A-Za-z ]+\{[^\n=]*\s*[\w -]*[=:]",
    ),
)
FORMATS = (
    TABLES,
    EDGE_LISTS,
    WORKBOOKS,
    *LITERATURE,
    Format(
        "GraphML, GEXF",
        "*.graphml *.gexf *.xml",
        xml_graphs.read,
        signature=r"<(\?xml|graphml|gexf)\b",
    ),
    Format("GML", "*.gml", networks.read_gml, signature=r"(?:(?:Creator|Version) .*\n)*graph\s*\["),
    Format("Pajek", "*.net *.pajek", pajek.read, signature=r"(?i)(?:[%*].*\n)*?\*vertices +\d"),
    Format(
        "JSON",
        "*.json *.cyjs *.jsonl *.ndjson",
        node_link.read,
        signature=r'[\[\s]*\{\s*"[^"\n]*"\s*:',
    ),
    Format("npz", "*.npz", npz.read, is_text=False),
    Format("LINQS", "*.content *.cites", linqs.read, spans_files=True),
    Format("Planetoid", "ind.*.*", planetoid.read, spans_files=True, is_text=False),
)


def format_of(name: str) -> Format | None:
    """The format that a file name ends with or, failing that, starts with."""
    patterns = [(pattern, each) for each in FORMATS for pattern in each.patterns.split()]
    patterns.sort(key=lambda entry: not entry[0].startswith("*"))
    return next((each for pattern, each in patterns if fnmatch(name.lower(), pattern)), None)


def recognise(file: File) -> Format:
    """By content where that tells, since a `.txt` may be anything, and otherwise by name."""
    named = format_of(file.name)
    # Databases offer text as `.xls`, for Excel to open.
    if file.suffix == ".xls" and file.detected["encoding"]:
        named = TABLES
    if named is None or (named.is_text and not named.spans_files):
        start = opening(file)
        if (
            re.match(
                r"(?is)(<\?xml.*?>\s*|<!--.*?-->\s*)?<(!doctype html|html|head|body|table)\b", start
            )
            and file.suffix != ".xml"
        ):
            raise InputError(
                f"{file.name}: this is a web page (HTML), not a table or a graph; download the "
                "data itself"
            )
        named = next((each for each in FORMATS if re.match(each.signature, start)), named)
    if named is None:
        raise InputError(
            f"{file.name}: this kind of file is not read; use "
            f"{', '.join(each.title for each in FORMATS)}, or a zip, gz or tgz of them"
        )
    return named


def read_table_file(file: File) -> list[Table]:
    """For a file that must be a table, whatever its name."""
    found = recognise(file if format_of(file.name) else replace(file, name=file.name + ".csv"))
    tables = None if found.spans_files else found.read(file)
    if not isinstance(tables, list):
        raise InputError(f"{file.name}: this is a graph ({found.title}), not a table")
    return [as_papers(table) for table in tables] if found in LITERATURE else tables


def reading_notes(files: list[File]) -> list[str]:
    notes = [encoding_note(file) for file in files if recognise(file).is_text]
    aside = [file.name for file in _descriptions(files)]
    return [*filter(None, notes), *([f"Left out {listed(aside)}."] if aside else [])]


def _descriptions(files: list[File]) -> list[File]:
    """A graph file often comes with a `NAME.txt` that describes it."""
    formats = [recognise(file) for file in files]
    if {*formats} <= {TABLES, EDGE_LISTS, WORKBOOKS, *LITERATURE}:
        return []
    pairs = zip(files, formats, strict=True)
    return [
        file
        for file, found in pairs
        if found is EDGE_LISTS
        and file.suffix == ".txt"
        and not re.match(_TITLE_COLUMN, opening(file))
    ]


def read_parts(files: list[File], split: Choice = None) -> Graph | Tables | list[Table]:
    """One whole graph, or tables yet to be paired."""
    if split is not None and len(files) == 1 and files[0].suffix == ".npz":
        return npz.read(files[0], split)
    aside = _descriptions(files)
    groups: dict[Format, list[File]] = {}
    for file in files:
        if file not in aside:
            groups.setdefault(recognise(file), []).append(file)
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
    if graphs and isinstance(graphs[0], Graph) and split is not None:
        raise InputError(f"{graphs[0].name} has no splits to choose from")
    return graphs[0] if graphs else tables


def with_original_edges(tables: Tables) -> Tables:
    """Exported graph files also hold derived and learned edges, which are not the graph's own."""
    edges = tables.edges
    if edges is None or len(marks := edges.named(("original", "kind"))) != 2:
        return tables
    # edges.csv is the learned graph itself, with θ for its weights.
    if edges.named(("theta",)) and edges.unit == "row" and not edges.named(("weight",)):
        return tables
    cells = edges.cells
    added = (cells[marks[0].name].str.lower() == "false").to_numpy()
    if not added.any() or not (cells[marks[1].name][~added].isin(("own", "removed"))).all():
        return tables
    note = (
        f"Left out {count_of(added.sum(), 'edge')} that an earlier run derived, added or learned."
    )
    return replace(tables, edges=replace(edges, cells=cells[~added]), notes=(*tables.notes, note))
