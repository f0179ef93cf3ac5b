"""The predictions that the last edit flipped."""

import numpy as np

from gcnviz.analysis.errors import flipped
from gcnviz.core.cache import cached_on_owner
from gcnviz.projects.project import Project
from gcnviz.projects.runs import Request
from gcnviz.training.run import Run


def flipped_nodes(project: Project) -> np.ndarray | None:
    """None unless the result on show follows an edit of the labels or edges, and nothing else."""
    before, after = project.run_before_edit, project.run
    if project.training or before is None or after is None or project.request.differences(after):
        return None
    return _flipped(before, after)


@cached_on_owner
def _flipped(before: Run, after: Run) -> np.ndarray | None:
    changed = Request(after.graph, after.labels, after.settings).differences(before)
    if not changed or "settings" in changed or before.stopped or after.stopped:
        return None
    if before.graph.edits.renames != after.graph.edits.renames or (
        before.labels == after.labels and before.graph.classes != after.graph.classes
    ):
        return None  # Renaming a class changes its name everywhere, and flips nothing.
    return flipped(before, after)
