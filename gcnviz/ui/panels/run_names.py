"""What a run is called, on every page."""

from gcnviz.core.settings import Settings, setting_text
from gcnviz.projects.project import Project
from gcnviz.training.run import Run


def changes_of(settings: Settings) -> list[str]:
    """The settings that the method reads and that are not the defaults, in words."""
    return [setting_text(*each) for each in settings.changed().items() if each[0] != "method"]


def particulars(run: Run) -> list[str]:
    """What sets a run apart from its method at the defaults."""
    return [*(["Stopped early"] if run.stopped else []), *changes_of(run.settings)]


def run_name(project: Project, run: Run) -> str:
    return named(f"{project.number_of(run)}. {run.settings.definition.title}", run)


def named(title: str, run: Run) -> str:
    return " · ".join([title, *particulars(run)])
