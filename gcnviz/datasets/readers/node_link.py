"""JSON: node-link as networkx, D3, Cytoscape and graphology write it, or a list of records."""

import json
import re
from dataclasses import replace
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.literature.fields import FIELDS, as_papers, lists_papers
from gcnviz.datasets.literature.nested import flat, papers_in, vosviewer_item
from gcnviz.datasets.readers.networks import spread_vectors
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import DIRECTED, Rows, Table, Tables

_VISIBLE = re.compile(r"\S")


def read(file: File) -> Tables | list[Table]:
    document = _parsed(file)
    if isinstance(network := _part(document, "network"), dict) and "items" in network:
        return _vosviewer(file, network)
    if _part(document, "nodes", "links", "edges", "elements", "graph") is None:
        papers = papers_in(document)
        if any(_part(paper, *FIELDS["title"]) for paper in papers):
            return [_table(file, "record", [*map(flat, papers)])]
        if _part(document, "results", "data") == []:  # The page after the last.
            return [_table(file, "record", [])]

    for wrapper in ("graph", "elements", "results"):
        if _part(document, "nodes") is None:
            document = _part(document, wrapper) or document
    if isinstance(document, list):
        # Cytoscape.js may list nodes and edges together.
        joins = [_part(_part(item, "data"), "source") is not None for item in document]
        if all(joins) or not any(joins):
            return [_table(file, "record", document)]
        document = {
            kind: [item for item, join in zip(document, joins, strict=True) if join == wanted]
            for kind, wanted in (("nodes", False), ("edges", True))
        }
    nodes, edges = _part(document, "nodes"), _part(document, "links", "edges")
    if nodes is None and edges is None:
        raise InputError(f"{file.name}: expected 'nodes', and 'links' or 'edges'")
    if isinstance(nodes, dict):
        nodes = [
            {"id": key, **(data if isinstance(data, dict) else {})} for key, data in nodes.items()
        ]
    if edges is None and isinstance(lists := _part(document, "adjacency"), list) and nodes:
        raise InputError(
            f"{file.name}: its edges are {len(lists):,} adjacency lists; save it as node-link JSON"
        )
    return Tables(
        file.stem,
        _table(file, "node", nodes) if nodes else None,
        _table(file, "edge", edges) if edges else None,
        (DIRECTED,) if _part(document, "directed") is True else (),
    )


def _parsed(file: File) -> Any:
    """The file's value, or a list of them if several follow one another, as in JSON Lines."""
    text, values, at = decode(file), [], 0
    try:
        while start := _VISIBLE.search(text, at):
            value, at = json.JSONDecoder(strict=False).raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        cause = getattr(error, "msg", "it is nested too deeply or has too long a number")
        raise InputError(
            f"{file.name}{line}: the JSON is truncated or damaged ({cause})"
        ) from error
    return values[0] if len(values) == 1 and file.suffix not in (".jsonl", ".ndjson") else values


def _vosviewer(file: File, network: dict[str, Any]) -> Tables:
    items, links = network["items"], network.get("links")
    nodes = _table(
        file, "node", [*map(vosviewer_item, items)] if isinstance(items, list) else items
    )
    nodes = replace(as_papers(nodes), original=None) if lists_papers(nodes) else nodes
    return Tables(file.stem, nodes, _table(file, "edge", links) if links else None)


def _part(document: Any, *words: str) -> Any:
    names = headers.matching(document, words) if isinstance(document, dict) else []
    return next((document[name] for name in names if document[name] is not None), None)


def _table(file: File, unit: str, items: Any) -> Table:
    if not isinstance(items, list):
        raise InputError(f"{file.name}: the {unit}s must be a list")
    rows = Rows(file.name, unit)
    for number, item in enumerate(items, start=1):
        rows.add(number, _record(unit, item))
    return rows.table()


def _record(unit: str, item: Any) -> dict[str, Any]:
    if not isinstance(item, dict):
        if unit != "node" and isinstance(item, list):
            return dict(zip(("source", "target", "weight"), item, strict=False))
        return {"id": item}
    record: dict[str, Any] = {}
    for name, value in item.items():
        if not isinstance(value, dict):
            record[name] = value
        elif name in ("data", "attributes", "metadata", "properties"):
            record = value | record
        elif name in ("source", "target"):  # D3, once it has run
            record[name] = value.get("id", value.get("index"))
    return record if unit == "edge" else spread_vectors(record)
