"""JSON: node-link as networkx, D3, Cytoscape and graphology write it, or a list of records."""

import json
import re
from typing import Any

from gcnviz.core.errors import InputError
from gcnviz.datasets.decoding import decode
from gcnviz.datasets.files import File
from gcnviz.datasets.readers.networks import spread_vectors
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.table import Rows, Table, Tables


def read(file: File) -> Tables | list[Table]:
    text = decode(file)
    if file.suffix in (".jsonl", ".ndjson"):
        text = "[" + re.sub(r"(?<=\S)(?=[ \t]*\n\s*\S)", ",", text) + "]"
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = f", line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        cause = getattr(error, "msg", "it is nested too deeply or has too long a number")
        raise InputError(
            f"{file.name}{line}: the JSON is truncated or damaged ({cause})"
        ) from error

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
    )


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
        elif name == "abstract_inverted_index":  # OpenAlex
            record["abstract"] = " ".join(value)
        elif name in ("source", "target"):  # D3, once it has run
            record[name] = value.get("id", value.get("index"))
    return record if unit == "edge" else spread_vectors(record)
