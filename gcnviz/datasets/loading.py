"""Any source to a Graph: `read` it, `propose` roles for its columns, then `build`."""

import os
import sys
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import pandas as pd

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import listed, quoted
from gcnviz.datasets.builder import Choice
from gcnviz.datasets.catalogue.download import Progress
from gcnviz.datasets.catalogue.entries import CATALOGUE, load_entry
from gcnviz.datasets.files import gather
from gcnviz.datasets.formats import format_of, read_parts, reading_notes, with_original_edges
from gcnviz.datasets.options import check_options
from gcnviz.datasets.readers import ogb
from gcnviz.datasets.readers.arrays import from_pyg
from gcnviz.datasets.readers.networks import from_networkx
from gcnviz.datasets.readers.objects import from_arrays, from_frames, is_array
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.assembly import build
from gcnviz.datasets.tables.derived import derived_kinds
from gcnviz.datasets.tables.pairing import pair
from gcnviz.datasets.tables.roles import holds_roles, propose
from gcnviz.datasets.tables.table import Table, Tables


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
    split: Choice = None,
    progress: Progress | None = None,
    **unknown: object,
) -> Graph:
    """The graph of a catalogue name, files, pandas tables, matrices, or a networkx or PyG graph.

    The keywords apply to sources that have columns, and each is chosen from the data if left out.
    `class_column` may be "" for no classes. `node_columns` and `edge_columns` map column names to
    `NODE_ROLES` and `EDGE_ROLES`. `derived_edges` lists the `DERIVED_KINDS` to add.
    `add_absent_nodes` says whether an edge to a node that the node table lacks adds that node or
    is dropped. `swap_tables` reads the node table as the edge table, and the other way round.
    `encoding` names that of the text files. `split` chooses among several: a number from 0, a
    name in an OGB folder, or a table's column.
    """
    check_options(
        class_column=class_column, node_columns=node_columns, edge_columns=edge_columns,
        derived_edges=derived_edges, add_absent_nodes=add_absent_nodes, swap_tables=swap_tables,
        encoding=encoding, split=split, progress=progress, **unknown,
    )  # fmt: skip
    kinds = derived_kinds(derived_edges)
    split = int(split) if isinstance(split, str) and split.isdecimal() else split
    content = read(source, progress, encoding, split)
    if isinstance(content, Graph):
        if class_column or node_columns or edge_columns or kinds or swap_tables:
            raise InputError(f"{content.name} has no columns to choose from")
        return content
    tables = swapped(content) if swap_tables else content
    node_columns = {**(node_columns or {}), **_split_column(tables, split)}
    roles = propose(
        tables, class_column=class_column, node_columns=node_columns, edge_columns=edge_columns
    )
    return build(tables, roles, derived_edges=kinds, add_absent_nodes=add_absent_nodes)


def read(
    source: Any, progress: Progress | None = None, encoding: str | None = None, split: Choice = None
) -> Graph | Tables:
    """A finished graph where the format leaves nothing to choose, and otherwise its tables."""
    content, notes = parts_of(source, progress, encoding, split)
    whole = pair(content) if isinstance(content, list) else content
    whole = with_original_edges(whole) if isinstance(whole, Tables) else whole
    return replace(whole, notes=(*notes, *whole.notes)) if notes else whole


def parts_of(
    source: Any, progress: Progress | None = None, encoding: str | None = None, split: Choice = None
) -> tuple[Graph | Tables | list[Table], list[str]]:
    """What `read` gives, but with tables not yet paired; and notes on how the files were read."""
    sources = list(source) if isinstance(source, list | tuple) else [source]
    if sources and all(isinstance(each, pd.DataFrame) for each in sources):
        return from_frames(sources), []
    if sources and (whole := _whole(sources, progress, split)) is not None:
        return whole, []
    files = gather(sources, lambda name: format_of(name) is not None, encoding)
    if not files:
        names = ", ".join(str(getattr(each, "name", each)) for each in sources)
        raise InputError(f"{names or 'no source'}: found no file in a format that is read")
    if any(file.name == ogb.SIZES for file in files):
        if split is not None:
            raise InputError("to choose one of OGB's splits, give the dataset's unpacked folder")
        return ogb.read(files), []
    return read_parts(files, split), reading_notes(files)


def _whole(sources: list[Any], progress: Progress | None, split: Choice) -> Graph | Tables | None:
    """None if the sources are files."""
    source = sources[0] if len(sources) == 1 else None
    if isinstance(source, Graph) or all(map(is_array, sources)):
        graph = source if isinstance(source, Graph) else from_arrays(sources)
        if split is not None:
            raise InputError(f"{graph.name} has no splits to choose from")
        return graph
    if hasattr(source, "edge_index") or hasattr(source, "adj_t"):
        return from_pyg(source, split)
    if "networkx" in sys.modules and isinstance(source, sys.modules["networkx"].Graph):
        return from_networkx(source)
    if isinstance(source, str):
        exists = os.path.lexists(source)
        if source in CATALOGUE or (source.lower() in CATALOGUE and not exists):
            return load_entry(source.lower(), progress, split)
        if not exists and not set(source) & set("./\\~"):
            raise InputError(
                f"{quoted(source)} is neither a file nor in the catalogue: {', '.join(CATALOGUE)}"
            )
    folder = ogb.folder_of(source)
    return None if folder is None else ogb.read_folder(folder, split)


def _split_column(tables: Tables, split: Choice) -> dict[str, str]:
    """A table's splits are its columns of train, validation and test."""
    if split is None:
        return {}
    columns = tables.nodes.columns.values() if tables.nodes else ()
    names = [column.name for column in columns if holds_roles(column)]
    chosen = dict(enumerate(names)).get(split) if not isinstance(split, str) else split
    if chosen is None or not headers.matching(names, (headers.key(chosen),)):
        raise InputError(
            f"{tables.name}: there is no split {quoted(split)}; it has {listed(names) or 'none'}"
        )
    return {chosen: "split"}


def swapped(tables: Tables) -> Tables:
    return replace(tables, nodes=tables.edges, edges=tables.nodes)
