"""A graph joined with newer exports or tables, such that its own nodes stay as they are."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gcnviz.core.errors import InputError
from gcnviz.core.graph import UNKNOWN, Graph, Role, Split, encode_classes
from gcnviz.core.phrases import count_of, listed
from gcnviz.datasets.decoding import loose
from gcnviz.datasets.joining import ADDED, are_papers, merged_by_id, new_tables, own_table
from gcnviz.datasets.literature.fields import as_papers
from gcnviz.datasets.literature.merging import merge
from gcnviz.datasets.loading import parts_of
from gcnviz.datasets.options import check_options
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.assembly import build, derivable
from gcnviz.datasets.tables.derived import derived_kinds, needs_derived_edges
from gcnviz.datasets.tables.roles import propose
from gcnviz.datasets.tables.table import Table, Tables


def extend(
    graph: Graph,
    sources: Any,
    *,
    class_column: str | None = None,
    node_columns: Mapping[str, str] | None = None,
    edge_columns: Mapping[str, str] | None = None,
    derived_edges: Collection[str] | None = None,
    add_absent_nodes: bool | None = None,
    swap_tables: bool = False,
    encoding: str | None = None,
    split: None = None,
    **unknown: object,
) -> Graph:
    """The graph with the files' new nodes after its own, which keep their ids, order and classes.

    The keywords are those of `load`. Left out, columns keep the roles that they had, and the same
    kinds of edge are derived. Features and derived edges are made afresh from all the nodes.
    """
    check_options(
        class_column=class_column, node_columns=node_columns, edge_columns=edge_columns,
        derived_edges=derived_edges, add_absent_nodes=add_absent_nodes, swap_tables=swap_tables,
        encoding=encoding, **unknown,
    )  # fmt: skip
    if split is not None:
        raise InputError(f"{graph.name} keeps its own split, so none can be chosen")
    if graph.feature_count and not graph.attributes.shape[1]:
        raise InputError(
            f"nothing can be added to {graph.name}: its features came as a matrix, with no columns "
            "from which to make those of new nodes"
        )
    own = own_table(graph)
    content, notes = parts_of(sources, encoding=encoding)
    batches, edges = new_tables(content, swap_tables)
    if papers := are_papers(own, batches, edges):
        nodes, origins = merge([*map(as_papers, (own, *batches))], settled=graph.node_count)
    else:
        nodes, origins = merged_by_id(own, batches, edges)
    tables = Tables(graph.name, nodes, edges, tuple(notes))

    given = _earlier_roles(graph, nodes)
    if class_column is None and graph.classes:
        class_column = _class_column(graph, own)
    given |= {nodes.find(name).name: role for name, role in (node_columns or {}).items()}
    if class_column:
        given.pop(nodes.find(class_column).name, None)
    given = {name: role for name, role in given.items() if role != "id"} | {"id": "id"}
    roles = propose(
        tables, class_column=class_column or "", node_columns=given, edge_columns=edge_columns
    )
    kinds = derived_kinds(derived_edges)
    if kinds is None and (graph.derived or needs_derived_edges(graph)):
        kinds = [kind for kind in graph.derived if kind in derivable(roles)]
    built = build(
        tables,
        roles,
        derived_edges=kinds,
        add_absent_nodes=add_absent_nodes,
        earlier=graph.own_adjacency,
    )
    names = np.array(["", *(table.where for table in batches)], object)[origins]
    only_in_edges = [edges.where] * (built.node_count - len(names)) if edges else []
    marks = np.array([*names, *only_in_edges], object)
    return _settled(graph, built, marks, "paper" if papers else "node")


def _earlier_roles(graph: Graph, nodes: Table) -> dict[str, str]:
    """The columns that the features were made from, where the graph has kept them."""
    if (fitted := graph.featuriser) is None:
        return {}
    roles = dict.fromkeys(fitted.words.columns if fitted.words else (), "text")
    roles |= dict.fromkeys(fitted.numbers.columns if fitted.numbers else (), "number")
    roles |= {each.column: "category" for each in fitted.categories}
    found = {c.name: role for name, role in roles.items() for c in nodes.called(name)[:1]}
    # Which text is the title is proposed again.
    for column in nodes.named(headers.TITLE)[:1]:
        if found.get(column.name) == "text":
            found[column.name] = "title"
    earlier = (c for name in graph.attributes for c in nodes.called(str(name))[:1])
    kept = (*headers.REFERENCES, *headers.NAME, *headers.SPLIT, *headers.TITLE)
    unused = [
        c.name for c in earlier if c.key not in kept and (c.key in headers.TEXT or not fitted.words)
    ]
    return dict.fromkeys(unused, "ignore") | found


def _class_column(graph: Graph, own: Table) -> str:
    """The column that most of the graph's classes came from, if any did."""
    known = graph.truth != UNKNOWN
    classes = np.array([*map(loose, graph.classes)], object)[graph.truth[known]]

    def agreement(name: str) -> tuple[float, bool]:
        column = own.columns[name]
        if column.distinct > 4 * len(graph.classes) + 10:
            return 0, False
        values = np.array([*map(loose, column.values)], object)[column.codes[known]]
        filled = values != ""
        return (values == classes).sum() / max(filled.sum(), 1), column.key in headers.CLASS

    best = max(list(own.columns)[1:], key=agreement, default="")
    return best if best and agreement(best)[0] > 0.5 else ""


def _settled(graph: Graph, built: Graph, marks: np.ndarray, noun: str) -> Graph:
    """`built`, with all that `graph` says of its own nodes."""
    size = graph.node_count
    spellings = {loose(name): name for name in graph.classes}
    given = built.class_names(built.truth[size:])
    new = [n if n is None or n in graph.classes else spellings.get(loose(n), n) for n in given]
    classes, truth = encode_classes([*graph.class_names(graph.truth), *new])
    split = graph.split
    if split is not None and new:
        roles = np.full(len(new), Role.NONE) if built.split is None else built.split.roles[size:]
        split = Split(split.name, np.append(split.roles, roles).astype(np.uint8))
    files = listed(dict.fromkeys(marks[size:]))
    note = f"Added {count_of(len(new), 'new ' + noun)} to the {size:,} of {graph.name}" + (
        f", from {files}; the column {ADDED!r} marks them." if new else "."
    )
    titles = built.titles
    if titles is None and graph.titles is not None:
        titles = np.append(graph.titles, built.ids[size:])
    return replace(
        built,
        classes=classes,
        truth=truth,
        titles=titles,
        attributes=built.attributes.assign(**{ADDED: marks}),
        split=split,
        notes=(note, *built.notes),
        credit=graph.credit,
        kept_slots=graph.class_slots,
    )
