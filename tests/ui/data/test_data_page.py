import secrets
from dataclasses import replace

import numpy as np
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from gcnviz.core.cache import BoundedCache
from gcnviz.datasets import CATALOGUE, File
from gcnviz.datasets.catalogue import download
from gcnviz.projects import labelling, shared
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.data.session import DataTab
from gcnviz.ui.data.templates import TEMPLATES
from gcnviz.ui.session.workspace import workspace_of


def page():
    from gcnviz.ui.data.page import data_page
    from gcnviz.ui.session.workspace import current_workspace

    data_page(current_workspace())


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("GCNVIZ_HOME", str(tmp_path))
    monkeypatch.setattr(download.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(st, "switch_page", lambda _: None)
    made = workspace_of(secrets.token_hex(16))
    made.open_key("karate")
    return made


def shown(workspace, **files):
    app = AppTest.from_function(page, default_timeout=60)
    app.session_state["token"] = workspace.token
    uploads = [File(f"{name}.csv", text.encode()) for name, text in files.items()]
    app.session_state["DataTab"] = DataTab(Draft().adding(uploads))
    return ran(app)


def ran(widget):
    app = widget.run()
    assert not app.exception
    return app


def html(app):
    return "".join(each.proto.body for each in app.get("html"))


def test_other_choices_for_the_same_files_keep_assigned_labels(workspace):
    app = ran(shown(workspace, papers=TEMPLATES["papers.csv"]).button("open-upload").click())
    labelling.add(workspace.project, np.array([1]), "Mine")
    app = ran(app.checkbox("derive-shared-references").check())
    ran(app.button("open-upload").click())
    assert "shared references" in workspace.project.graph.derived
    assert workspace.project.graph.class_counts()["Mine"] == 1
    assert 1 in workspace.project.labels.train


def test_deleting_a_graph_leaves_nothing_on_disk(workspace, tmp_path):
    app = ran(shown(workspace, papers=TEMPLATES["papers.csv"]).button("open-upload").click())
    labelling.add(workspace.project, np.array([1]), "Mine")
    assert len(list(tmp_path.glob("labels/*/*"))) == 2
    ran(app.button(f"delete-{workspace.project.key}").click())
    assert (workspace.own_graphs(), workspace.project.source) == ({}, "karate")
    assert not list(tmp_path.glob("labels/*/*"))
    ran(app.button("open-upload").click())
    assert "Mine" not in workspace.project.graph.classes


def test_tables_can_be_swapped_and_swapped_back(workspace):
    app = shown(workspace, nodes=TEMPLATES["nodes.csv"], edges=TEMPLATES["edges.csv"])
    before = html(app)
    assert html(ran(app.button("swap").click())) != before
    assert html(ran(app.button("swap").click())) == before


def test_a_wide_table_shows_a_page_of_columns_and_its_text_stays_text(workspace):
    names = ["<b>x</b>", *(f"m{number}" for number in range(300))]
    rows = [names, *([f"<i>{row}</i>", *(f"{row}.5" for _ in names[1:])] for row in range(5))]
    app = shown(workspace, wide="".join(",".join(row) + "\n" for row in rows))
    assert len([box for box in app.selectbox if box.label.startswith("Role of")]) == 12
    assert "&lt;b&gt;x" in html(app) and "<i>" not in html(app)


def test_a_download_that_fails_says_how_to_go_on_offline(workspace, monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    monkeypatch.setattr("pooch.retrieve", unreachable)
    monkeypatch.setattr(shared, "CACHE", BoundedCache(8))
    remote = replace(CATALOGUE["texas"].remote, url="https://example.invalid/")
    monkeypatch.setitem(CATALOGUE, "texas", replace(CATALOGUE["texas"], remote=remote))
    app = shown(workspace)
    assert app.button("open-texas").label == "Get 29 kB"
    assert "To use it offline" in html(ran(app.button("open-texas").click()))
    assert workspace.project.source == "karate"
