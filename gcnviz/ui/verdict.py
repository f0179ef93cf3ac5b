"""An edge learner's result beside its baselines, compact enough for a narrow column."""

import numpy as np
import streamlit as st

from gcnviz.experiments.verdict import Verdict, judging
from gcnviz.runs.run import Run
from gcnviz.ui.edges.background import outcome
from gcnviz.ui.html_table import html_table
from gcnviz.ui.project import Project
from gcnviz.ui.text import notice
from gcnviz.ui.widgets import bound

_HELP = (
    "LDS fits θ on half of the validation labels, so the fair comparison is a GCN that is given "
    "those labels too, and the same starting graph. **Fixed** counts the test nodes that only the "
    "learner gets right, and **broke** those that only that GCN does. Press either to see them. "
    "A gap could be chance if a sign test on those two counts gives p > 0.05. This is one seed."
)


def verdict_panel(project: Project, run: Run) -> Verdict | None:
    """For a finished run of an edge learner. Returns the verdict once the baselines are in."""
    with st.container(key="verdict", gap="xsmall"):
        verdict = outcome(project, run, "verdict", lambda: judging(run), "Training the baselines")
        if verdict is None:
            return None
        losing = verdict.margin is not None and verdict.margin < 0
        notice(verdict.headline, "warning" if losing else "info")
        if verdict.margin is not None:
            _scores(verdict)
            _changed_nodes(project, verdict)
        return verdict


def _scores(verdict: Verdict) -> None:
    html_table(
        ["Model", "Labels", "Test"],
        (
            [each.name, f"{each.labels:,}", f"{each.accuracy:.1%}"]
            for each in (verdict.learner, *verdict.baselines)
        ),
    )


def _changed_nodes(project: Project, verdict: Verdict) -> None:
    groups = {"Fixed": verdict.fixed, "Broke": verdict.broken}
    lit: np.ndarray | None = project.highlight[1] if project.highlight else None

    def highlight(verb: str | None) -> None:
        described = f"Test nodes that {verdict.learner.name} {str(verb).lower()}"
        project.highlight = (described, groups[verb]) if verb else None

    uneven = len(verdict.fixed) != len(verdict.broken)
    chance = " (the gap could be chance)" if uneven and verdict.could_be_chance else ""
    st.pills(
        f":small[Against the GCN on the same labels{chance}]",
        groups,
        format_func=lambda verb: f"{verb} {len(groups[verb]):,}",
        help=_HELP,
        **bound(
            "changed", next((v for v, nodes in groups.items() if nodes is lit), None), highlight
        ),
    )
