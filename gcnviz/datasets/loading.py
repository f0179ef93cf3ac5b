"""Any source to a Graph: `read` it, `propose` roles for its columns, then `build`."""

import os
import sys
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import quoted
from gcnviz.datasets.catalogue.download import Progress
from gcnviz.datasets.catalogue.entries import CATALOGUE, load_entry
from gcnviz.datasets.files import File, gather
from gcnviz.datasets.formats import format_of, read_files
from gcnviz.datasets.readers.arrays import from_pyg
from gcnviz.datasets.readers.networks import from_networkx
from gcnviz.datasets.tables.assembly import build
from gcnviz.datasets.tables.derived import derived_kinds
from gcnviz.datasets.tables.roles import propose
from gcnviz.datasets.tables.table import Tables


def load(
    source: Any,
    *,
    class_column: str | None = None,
    node_columns: Mapping[str, str] | None = None,
    edge_columns: Mapping[str, str] | None = None,
    derived_edges: Collection[str] | None = None,
    add_absent_nodes: bool | None = None,
    swap_tables: bool = False,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Graph:
    """The graph of a catalogue name, paths, `File`s, open files, or a networkx or PyG graph.

    The keywords apply to sources that have columns, and each is chosen from the data if left out.
    `class_column` may be "" for no classes. `node_columns` and `edge_columns` map column names to
    `NODE_ROLES` and `EDGE_ROLES`. `derived_edges` lists the `DERIVED_KINDS` to add.
    `add_absent_nodes` says whether an edge to a node that the node table lacks adds that node or
    is dropped. `swap_tables` reads the node table as the edge table, and the other way round.
    `encoding` names that of the text files.
    """
    kinds = derived_kinds(derived_edges)
    content = read(source, progress, encoding)
    if isinstance(content, Graph):
        if class_column or node_columns or edge_columns or kinds or swap_tables:
            raise InputError(f"{content.name} has no columns to choose from")
        return content
    tables = swapped(content) if swap_tables else content
    roles = propose(
        tables, class_column=class_column, node_columns=node_columns, edge_columns=edge_columns
    )
    return build(tables, roles, derived_edges=kinds, add_absent_nodes=add_absent_nodes)


def read(
    source: Any, progress: Progress | None = None, encoding: str | None = None
) -> Graph | Tables:
    """A finished graph where the format leaves nothing to choose, and otherwise its tables."""
    if isinstance(source, Graph):
        return source
    if hasattr(source, "edge_index") or hasattr(source, "adj_t"):
        return from_pyg(source)
    if "networkx" in sys.modules and isinstance(source, sys.modules["networkx"].Graph):
        return from_networkx(source)

    sources = list(source) if isinstance(source, list | tuple) else [source]
    if len(sources) == 1 and isinstance(name := sources[0], str):
        exists = os.path.lexists(name)
        if name in CATALOGUE or (name.lower() in CATALOGUE and not exists):
            return load_entry(name.lower(), progress)
        if not exists and not set(name) & set("./\\~"):
            raise InputError(
                f"{quoted(name)} is neither a file nor in the catalogue: {', '.join(CATALOGUE)}"
            )
    return read_files(files_of(sources, encoding))


def files_of(source: Any, encoding: str | None = None) -> list[File]:
    sources = list(source) if isinstance(source, list | tuple) else [source]
    files = gather(sources, lambda name: format_of(name) is not None, encoding)
    if not files:
        names = ", ".join(str(getattr(each, "name", each)) for each in sources)
        raise InputError(f"{names or 'no source'}: found no file in a format that is read")
    return files


def swapped(tables: Tables) -> Tables:
    return replace(tables, nodes=tables.edges, edges=tables.nodes)
