"""How the graph looks on Explore."""

from dataclasses import replace

import numpy as np

from gcnviz.projects.project import Project
from gcnviz.ui.explore.base_picture import base_picture
from gcnviz.ui.explore.explain.marks import Marks
from gcnviz.ui.explore.shown_step import ShownStep
from gcnviz.ui.explore.state import learned_count, state_of
from gcnviz.ui.graph_view import Caption, Paint


def picture(
    project: Project,
    shown: ShownStep | None,
    marks: Marks,
    positions: np.ndarray,
) -> Paint:
    colour_by, count = state_of(project).colour_by, learned_count(project)
    base = base_picture(project, shown, positions, colour_by, count)
    lit = project.highlight.nodes if project.highlight else None
    if marks.cited is not None:
        here = Caption("★ New paper", *np.median(positions[marks.cited], axis=0))
        base, lit = replace(base, captions=(here, *base.captions)), marks.cited
    return replace(
        base,
        emphasis=None if lit is None else np.isin(np.arange(project.graph.node_count), lit),
        selected=project.selected,
        overlays=(*base.overlays, *marks.paths),
        ringed=marks.ringed,
    )
