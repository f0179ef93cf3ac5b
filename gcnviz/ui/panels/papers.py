"""What a graph's own columns say of a node that is a paper."""

import re
from urllib.parse import quote

import numpy as np
import pandas as pd

from gcnviz import datasets
from gcnviz.core.graph import Graph

_SHOWN = ("authors", "year", "abstract", "doi")
_DOI = re.compile(r"10\.\d{4,9}/\S+")


def paper_columns(graph: Graph) -> dict[str, str]:
    """The header of each of `authors`, `year`, `abstract` and `doi` that the graph has."""
    found = datasets.paper_columns(graph.attributes.columns)
    return {field: found[field] for field in _SHOWN if field in found}


def paper_details(graph: Graph, node: int) -> dict[str, str]:
    """Those that are filled in for this node."""
    cells = {name: graph.attributes[each].iloc[node] for name, each in paper_columns(graph).items()}
    details = {name: str(cell).strip() for name, cell in cells.items() if not pd.isna(cell)}
    if "authors" in details:
        details["authors"] = re.sub(r"\s*[;|]\s*", "; ", details["authors"])
    if "year" in details:
        details["year"] = details["year"].removesuffix(".0")
    return {name: text for name, text in details.items() if text}


def doi_address(text: str) -> str | None:
    """Always at doi.org, whatever else the cell holds."""
    found = _DOI.search(text)
    return f"https://doi.org/{quote(found[0])}" if found else None


def newly_added(graph: Graph) -> np.ndarray | None:
    """Which nodes a later export brought. A column that marks every node is the source's own."""
    if "added" not in graph.attributes:
        return None
    marked = graph.attributes["added"].astype(object).fillna("").astype(bool).to_numpy()
    return marked if 0 < marked.sum() < len(marked) else None
