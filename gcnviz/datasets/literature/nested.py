"""Papers in JSON, as flat records: OpenAlex, Semantic Scholar, Lens, Dimensions, Crossref, CSL."""

import html
import re
from typing import Any

from gcnviz.datasets.literature.fields import FIELDS
from gcnviz.datasets.tables import headers

_WRAPPERS = (
    "results", "data", "items", "message", "publications", "papers", "works", "records",
    "citedpaper", "citingpaper",
)  # fmt: skip
_NAMES = ("display_name", "name", "literal", "descriptor_name", "category", "text")
_DEEPEST = 3
_PLACE = re.compile(r"[0-9]{1,9}(\.0+)?")


def papers_in(document: Any, depth: int = 0) -> list[dict[str, Any]]:
    """One work, a list of them, a page of results, or a list of pages."""
    if isinstance(document, list) and depth < 8:
        return [paper for item in document for paper in papers_in(item, depth + 1)]
    if not isinstance(document, dict) or depth >= 8:
        return []
    if not headers.matching(document, (*FIELDS["title"], "paperid", "lensid", "doi")):
        wrappers = headers.matching(document, _WRAPPERS)
        inside = [paper for name in wrappers for paper in papers_in(document[name], depth + 1)]
        # A record with no title is still one of the list.
        return inside or ([] if wrappers or not document.get("id") else [document])
    return [document]


def flat(paper: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested fields under dotted names, as OpenAlex's CSV has them, and lists by their names."""
    record: dict[str, Any] = {}
    for key, value in paper.items():
        name = prefix[:-1] if prefix and key in _NAMES[:2] else prefix + key
        if key == "abstract_inverted_index":
            record["abstract"] = paper.get("abstract") or _abstract(value)
        elif isinstance(value, dict):
            if prefix.count(".") < _DEEPEST - 1:
                record |= flat(value, name + ".")
        elif not isinstance(value, list):
            record[name] = value
        elif headers.key(name) in (*FIELDS["references"], "citations"):
            record[name] = "\n".join(filter(None, map(_reference, value)))
        elif name == "external_ids":  # Lens
            typed = (each for each in value if isinstance(each, dict))
            record |= {f"{name}.{each.get('type')}": each.get("value") for each in typed}
        else:
            record[name] = "|".join(filter(None, map(_name, value)))
    return record


def vosviewer_item(item: Any) -> Any:
    """VOSviewer describes a paper in a small HTML table."""
    if not isinstance(item, dict):
        return item
    record = flat(item)
    rows = re.findall(r"<td>([^<>]+):</td>\s*<td>([^<>]*)</td>", str(record.get("description")))
    if rows:
        del record["description"]
    return {name: html.unescape(value) for name, value in rows} | record


def _abstract(index: Any) -> str:
    words = index.items() if isinstance(index, dict) else ()
    listed = ((at, word) for word, ats in words if isinstance(ats, list) for at in ats)
    places = {int(float(at)): word for at, word in listed if _PLACE.fullmatch(str(at))}
    return " ".join(places[at] for at in sorted(places))


def _name(item: Any) -> str:
    if not isinstance(item, dict):
        return "" if item is None else str(item)
    if isinstance(item.get("author"), dict):  # OpenAlex
        item = {"name": item.get("raw_author_name")} | item["author"]
    for pair in (("family", "given"), ("last_name", "first_name")):
        if item.get(pair[0]):
            return ", ".join(str(item[part]) for part in pair if item.get(part))
    return str(next(filter(None, map(item.get, _NAMES)), ""))


def _reference(item: Any) -> str:
    """One line that starts with the cited paper's id, if it has one."""
    if isinstance(item, dict):
        item = flat(item["citedPaper"] if isinstance(item.get("citedPaper"), dict) else item)
        ids = headers.matching(item, ("paperid", "lensid", "id", *FIELDS["doi"]))
        text = ("author", "title", "articletitle", "year", "volume", "firstpage", "unstructured")
        parts = [item[key] for key in ids if item[key]]
        parts = parts or [item[key] for key in headers.matching(item, text) if item[key]]
        item = ", ".join(map(str, parts))
        return re.sub("[;|\n](?!2-)", ",", item)
    return "" if item is None else str(item)
