"""A page drawn without a browser, on a project that the test has made."""

from streamlit.testing.v1 import AppTest

from gcnviz.core.labels import default_labels
from gcnviz.projects.project import Project

PATIENCE = 120


def new_project(graph, source=None):
    return Project(graph, default_labels(graph, seed=0), source)


def _script(project, name):
    import runpy

    from gcnviz.core.paths import ROOT
    from gcnviz.ui.session.workspace import show_project

    show_project(project)
    runpy.run_path(str(ROOT / f"pages/views/{name}.py"))


def drawn(project, name):
    app = AppTest.from_function(_script, args=(project, name), default_timeout=PATIENCE).run()
    assert not app.exception
    return app


def settled(project, name):
    """The page once the background work that it starts is done."""
    app, seen = drawn(project, name), None
    while seen != (seen := project.jobs.active(float("-inf"))):
        assert all(job.wait(PATIENCE) for job in seen)
        assert not app.run().exception
    return app


def text_of(app):
    texts = [each.value for each in (*app.markdown, *app.caption)]
    return " ".join([*texts, *(each.proto.body for each in app.get("html"))])
