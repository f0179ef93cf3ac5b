"""What the visitor must know about their work. It stays on the page until it is dismissed."""

from gcnviz.projects.project import Project
from gcnviz.ui.session.workspace import current_workspace
from gcnviz.ui.widgets.escaping import notice
from gcnviz.ui.widgets.inputs import button, row


def show_problems(project: Project) -> None:
    workspace = current_workspace()

    def dismiss() -> None:
        workspace.notices, project.problem = [], None

    if problems := [*filter(None, [project.problem]), *workspace.notices]:
        with row(key="problems", wrap=False):
            notice(" ".join(problems), "error")
            button("Dismiss", key="dismiss", size="small", on_click=dismiss)
