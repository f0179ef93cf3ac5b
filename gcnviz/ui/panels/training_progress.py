"""The progress of the project's training."""

from gcnviz.projects.project import Project
from gcnviz.ui.widgets.watching import job_progress


def training_progress(project: Project) -> None:
    if (job := project.training) is None:
        return
    text = "Starting"
    if (training := job.result) and (snapshot := training.latest):
        method = training.settings.definition
        text = f"{method.title}: {method.step} {snapshot.step} of {snapshot.total}"
    job_progress(job, text, "stop")
