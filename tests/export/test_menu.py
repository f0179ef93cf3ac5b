import pytest
from streamlit.testing.v1 import AppTest

from gcnviz.core.labels import pick
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.ui.explore import export_menu


def page():
    import streamlit as st

    from gcnviz.ui.explore.export_menu import export_menu

    export_menu(st.session_state["project"])


def shown(project, is_open=True):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["project"], app.session_state["download"] = project, is_open
    assert not app.run().exception
    return app


def offered(app):
    return {each.proto.label for each in app.get("download_button") if not each.proto.disabled}


@pytest.fixture
def project(lds_run):
    return Project(lds_run.graph, lds_run.labels, settings=lds_run.settings, runs=[lds_run])


def test_a_closed_menu_is_empty(project):
    app = shown(project, is_open=False)
    assert not app.get("download_button") and not app.code


def test_opening_the_menu_builds_no_file(project, monkeypatch):
    for owner, name in [
        (export_menu, "csv_bytes"),
        (export_menu.saved, "to_bytes"),
        (shared, "positions"),
    ]:
        monkeypatch.delattr(owner, name)
    app = shown(project)
    assert len(offered(app)) == 8
    assert app.code[0].value.startswith("gcnviz train my-graph.gcnviz --method lds")


def test_with_no_run_there_are_no_results_to_download(awkward):
    app = shown(Project(awkward, pick(awkward, [])))
    assert not offered(app) & {"Predictions", "Learned edges"} and "Saved file" in offered(app)


def test_an_out_of_date_run_is_named_and_both_sets_of_labels_are_offered(project):
    project.relabel(pick(project.graph, []))
    app = shown(project)
    assert "The labels have changed since" in app.get("html")[0].proto.body
    assert {"That run's labels", "Present labels"} <= offered(app)
