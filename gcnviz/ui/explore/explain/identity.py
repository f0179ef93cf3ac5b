"""The head of the Node tab: what the source says of the node."""

import streamlit as st

from gcnviz.core.graph import Graph, Role
from gcnviz.core.phrases import shortened
from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain.bars import node_name
from gcnviz.ui.panels.papers import doi_address, newly_added, paper_columns, paper_details
from gcnviz.ui.widgets.escaping import escaped

_MOST_COLUMNS, _LONGEST_VALUE, _LONGEST_ABSTRACT = 4, 240, 5000
_ROLES = {
    Role.NONE: "unlabelled",
    Role.TRAIN: "train label",
    Role.VALIDATION: "validation label",
    Role.TEST: "held out for testing",
}


def identity(project: Project, node: int) -> None:
    graph = project.graph
    name, paper = node_name(graph, node), paper_details(graph, node)
    facts = [_ROLES[project.labels.roles[node]], f"degree {graph.degrees[node]:,}"]
    if graph.titles is not None and graph.ids[node].lower() != paper.get("doi", "").lower():
        facts.insert(0, f"id {graph.ids[node]}")
    known = graph.class_names(graph.truth[node])
    lines = [f"True class: {known or 'not known'}", " · ".join(facts)]
    if (new := newly_added(graph)) is not None and new[node]:
        lines.append("Newly added, by a later export")
    if "abstract" not in paper:
        lines += _other_columns(graph, node, [name, known, graph.ids[node]])
    title = escaped(shortened(name, _LONGEST_VALUE))
    details = _paper(paper) + "".join(map(_line, lines))
    st.html(f'<div class="gcnviz-identity"><h3>{title}</h3>{details}</div>')


def _paper(paper: dict[str, str]) -> str:
    byline = [
        shortened(paper[name], _LONGEST_VALUE - 10) for name in ("authors", "year") if name in paper
    ]
    html = _line(" · ".join(byline)) if byline else ""
    if address := doi_address(paper.get("doi", "")):
        text = escaped(address.removeprefix("https://"))
        html += f'<p><a href="{escaped(address)}" target="_blank" rel="noopener">{text}</a></p>'
    if "abstract" in paper:
        abstract = escaped(shortened(paper["abstract"], _LONGEST_ABSTRACT))
        html += f'<details><summary title="Show more or less">{abstract}</summary></details>'
    return html


def _other_columns(graph: Graph, node: int, shown: list[object]) -> list[str]:
    if not len(graph.attributes):
        return []
    columns = graph.attributes.iloc[node].drop([*paper_columns(graph).values()]).dropna()
    others = columns[~columns.map(str).isin(shown)]
    return [f"{key}: {value}" for key, value in others.head(_MOST_COLUMNS).items()]


def _line(text: str) -> str:
    return f"<p>{escaped(shortened(text, _LONGEST_VALUE))}</p>"
