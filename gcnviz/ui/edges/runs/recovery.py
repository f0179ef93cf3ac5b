"""After damage: whether θ's ranking finds what was deleted or added, beside two yardsticks."""

from collections.abc import Generator

import streamlit as st

from gcnviz.analysis.edges.recovery import Search, find_deleted, find_random
from gcnviz.projects.project import Project
from gcnviz.ui.edges.panes import heading
from gcnviz.ui.edges.runs.plots import percent
from gcnviz.ui.edges.runs.state import RunView
from gcnviz.ui.widgets.html_table import html_table
from gcnviz.ui.widgets.watching import outcome

_HELP = (
    "**Precision** is the share of the top-ranked pairs that are wanted. **AUC** is the chance "
    "that a wanted pair ranks above an unwanted one. Ties, such as all the pairs at θ = 0, count "
    "as if broken at random. **Feature cosine** ranks by similarity and uses no labels."
)


def recovery(project: Project, view: RunView) -> None:
    if not view.run.origins.is_damaged:
        return

    def searching() -> Generator[float | dict[str, Search | None], None, None]:
        deleted = find_deleted(view.run, view.thetas)
        yield 0.8
        yield {"deleted": deleted, "random": find_random(view.run, view.thetas)}

    searches = outcome(project.jobs, "recovery", searching, "Ranking the damaged edges", view.run)
    if searches:
        with st.grid(2, min_column_width=300, gap="medium", border=True):
            for kind, search in searches.items():
                if search:
                    with st.container(key=f"finding-{kind}", gap="xsmall"):
                        _search(kind, search, view.step)


def _search(kind: str, search: Search, step: int) -> None:
    heading(f"Does θ find the {kind} edges?", help=_HELP)
    end = "Highest" if kind == "deleted" else "Lowest"
    rankings = {
        f"{end} θ": search.theta[step],
        f"{end} feature cosine": search.cosine,
        "Chance": search.chance,
    }
    html_table(
        ["Ranked by", f"Precision, top {search.top:,}", "AUC"],
        (
            [name, percent(each.precision), f"{each.auc:.2f}"]
            for name, each in rankings.items()
            if each
        ),
    )
    pool = "pairs outside the starting graph" if kind == "deleted" else "given edges"
    note = f"{search.wanted:,} {kind} among {search.candidates:,} {pool}."
    if search.cosine_nodes:
        note += f" The cosine's row is estimated from the pairs of {search.cosine_nodes:,} nodes."
    st.caption(note)
