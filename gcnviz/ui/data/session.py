"""The draft of one browser tab, and how it becomes the open graph."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gcnviz.datasets import File
from gcnviz.export.saved import Saved
from gcnviz.projects.project import Project
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.session.workspace import Workspace
from gcnviz.ui.widgets.inputs import tab_state


@dataclass
class DataTab:
    draft: Draft = field(default_factory=Draft)
    opened_as: str | None = None
    """The project that the draft has become."""


def current_draft() -> Draft:
    return tab_state(DataTab).draft


def edit(change: Callable[[Draft], Draft]) -> None:
    tab_state(DataTab).draft = change(current_draft())


def choose(**choices: Any) -> None:
    edit(lambda draft: replace(draft, **choices))


def discard() -> None:
    tab = tab_state(DataTab)
    tab.draft, tab.opened_as = Draft(), None


def receive(files: list[File]) -> None:
    """Files join the draft until it has been opened. After that, they start the next graph."""
    if tab_state(DataTab).opened_as:
        discard()
    edit(lambda draft: draft.adding(files))


def open_draft(workspace: Workspace, saved: Saved) -> None:
    """Opening the same files again with other choices keeps the labels assigned meanwhile."""
    opened_as = tab_state(DataTab).opened_as
    earlier = next((each for each in workspace.projects if each.key == opened_as), None)
    workspace.open_saved(saved)
    project = workspace.project
    tab_state(DataTab).opened_as = project.key
    if earlier and earlier.can_undo and _same_nodes_and_classes(earlier, project):
        edited = earlier.graph
        graph = replace(
            project.graph, classes=edited.classes, truth=edited.truth, kept_slots=edited.class_slots
        )
        project.relabel(earlier.labels, graph)


def _same_nodes_and_classes(*projects: Project) -> bool:
    first, second = (project.original.graph for project in projects)
    return (
        np.array_equal(first.ids, second.ids)
        and first.classes == second.classes
        and np.array_equal(first.truth, second.truth)
    )
