"""The draft of one browser tab."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from gcnviz.core.graph import Graph
from gcnviz.datasets import File
from gcnviz.projects.listing import Listing
from gcnviz.projects.project import Project
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.session.workspace import current_workspace, show_project
from gcnviz.ui.widgets.inputs import tab_state


@dataclass
class DataTab:
    draft: Draft = field(default_factory=Draft)
    is_opened: bool = False
    earlier: tuple[Graph, Listing | None] | None = None
    """The draft's graph, and the project that it is a version of."""


def current_draft() -> Draft:
    return tab_state(DataTab).draft


def edit(change: Callable[[Draft], Draft]) -> None:
    tab_state(DataTab).draft = change(current_draft())


def choose(**choices: Any) -> None:
    edit(lambda draft: replace(draft, **choices))


def discard() -> None:
    tab = tab_state(DataTab)
    tab.draft, tab.is_opened, tab.earlier = Draft(), False, None


def receive(files: list[File]) -> None:
    """Files join the draft until it has been opened. After that, they start the next graph."""
    if tab_state(DataTab).is_opened:
        discard()
    edit(lambda draft: draft.adding(files))


def earlier_version(graph: Graph) -> Listing | None:
    """The project that this graph is a version of, as it is now."""
    tab, workspace = tab_state(DataTab), current_workspace()
    if tab.earlier is None or tab.earlier[0] is not graph:
        tab.earlier = graph, workspace.earlier_version(graph)
    found = tab.earlier[1]
    return next((each for each in workspace.projects() if found and each.id == found.id), None)


def opened(project: Project) -> None:
    tab = tab_state(DataTab)
    tab.is_opened, tab.earlier = True, None
    show_project(project)
