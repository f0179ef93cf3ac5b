"""An edge learner's result beside its baselines, compact enough for a narrow column."""

import numpy as np
import streamlit as st

from gcnviz.experiments.baselines import SAME_LABELS
from gcnviz.experiments.verdict import Verdict, judging
from gcnviz.projects.project import Highlight, Project
from gcnviz.training.run import Run
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.html_table import html_table
from gcnviz.ui.widgets.inputs import bound
from gcnviz.ui.widgets.watching import outcome

_HIGHLIGHTS = {
    "Fixed": "Right with {}, wrong with the GCN on the same labels",
    "Broke": "Wrong with {}, right with the GCN on the same labels",
}
_HELP = (
    "LDS fits θ on half of the validation labels, so the fair comparison is a GCN that is given "
    "those labels too, and the same starting graph. **Fixed** counts the test nodes that only the "
    "learner gets right, and **broke** those that only that GCN does. Press either to see them. "
    "The two are trained differently, so the edges are not the only cause. "
    "A gap could be chance if a sign test on those two counts gives p > 0.05. This is one seed."
)


def verdict_panel(project: Project, run: Run) -> np.ndarray | None:
    """For a finished run of an edge learner. Returns the nodes that it highlights, if any."""
    with st.container(key="verdict", gap="xsmall"):
        verdict = outcome(
            project.jobs, "verdict", lambda: judging(run), "Training the baselines", run
        )
        if verdict is None:
            return None
        if verdict.margin is None:
            notice(verdict.headline)
            return None
        tested = verdict.margin != 0 and verdict.best_baseline.name == SAME_LABELS
        doubt = " That could be chance." if tested and verdict.could_be_chance else ""
        notice(verdict.headline + doubt, "warning" if verdict.margin < 0 else "info")
        _scores(verdict)
        return _changed_nodes(project, run, verdict)


def _scores(verdict: Verdict) -> None:
    scores = verdict.learner.scores
    html_table(
        ["Model", "Labels", "Macro F1" if scores and scores.is_skewed else "Test"],
        (
            [each.name, f"{each.labels:,}", f"{each.figure:.1%}"]
            for each in (verdict.learner, *verdict.baselines)
        ),
    )


def _changed_nodes(project: Project, run: Run, verdict: Verdict) -> np.ndarray | None:
    groups = {"Fixed": verdict.fixed, "Broke": verdict.broken}
    lit = project.highlight
    pressed = next((verb for verb, nodes in groups.items() if lit and nodes is lit.nodes), None)

    def highlight(verb: str | None) -> None:
        project.highlight = None
        if verb:
            description = _HIGHLIGHTS[verb].format(verdict.learner.name)
            project.highlight = Highlight(description, groups[verb], run)

    bound(st.pills, "changed", pressed, highlight)(
        ":small[Against the GCN on the same labels]",
        groups,
        format_func=lambda verb: f"{verb} {len(groups[verb]):,}",
        help=_HELP,
    )
    return groups[pressed] if pressed else None
