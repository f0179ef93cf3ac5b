from dataclasses import replace

import numpy as np
import pytest
import streamlit as st
from streamlit.testing.v1 import AppTest

from gcnviz.core.cache import BoundedCache
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels
from gcnviz.datasets import CATALOGUE, File
from gcnviz.datasets.catalogue import download
from gcnviz.projects import labelling, shared
from gcnviz.projects.listing import listed_projects
from gcnviz.projects.project import Project
from gcnviz.projects.store import Store
from gcnviz.ui.data.draft import Draft
from gcnviz.ui.data.session import DataTab
from gcnviz.ui.data.templates import TEMPLATES
from tests.ui.pages import drawn, text_of


def page():
    import runpy

    from gcnviz.core.paths import ROOT

    runpy.run_path(str(ROOT / "pages/views/data.py"))


@pytest.fixture(autouse=True)
def offline(tmp_path, monkeypatch):
    monkeypatch.setattr(download.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setattr(st, "switch_page", lambda _: None)


def shown(**files):
    app = AppTest.from_function(page, default_timeout=60)
    app.query_params["graph"] = "karate"
    uploads = [File(f"{name}.csv", text.encode()) for name, text in files.items()]
    app.session_state["DataTab"] = DataTab(Draft().adding(uploads))
    return ran(app)


def project_of(app):
    return app.session_state["Tab"].project


def ran(widget):
    app = widget.run()
    assert not app.exception
    return app


def html(app):
    return "".join(each.proto.body for each in app.get("html"))


def test_other_choices_for_the_same_files_keep_assigned_labels():
    app = ran(shown(papers=TEMPLATES["papers.csv"]).button("open-upload").click())
    labelling.add(project_of(app), np.array([1]), "Mine")
    app = ran(app.checkbox("derive-shared-references").check())
    ran(app.button("open-upload").click())
    assert "shared references" in project_of(app).graph.derived
    assert project_of(app).graph.class_counts()["Mine"] == 1
    assert 1 in project_of(app).labels.train


def test_a_project_is_renamed_copied_restored_and_deleted(home):
    app = ran(shown(papers=TEMPLATES["papers.csv"]).button("open-upload").click())
    project = project_of(app)
    key = project.document.id
    labelling.add(project, np.array([1]), "Mine")
    ran(ran(app).text_input(f"name-{key}-papers").set_value("<b>Review</b>"))
    ran(app.button(f"copy-{key}").click())
    assert "&lt;b&gt;Review&lt;/b&gt; (2)</b></div>" in text_of(app) and "3 labels" in text_of(app)
    ran(ran(app.selectbox(f"history-{key}-2").set_value(1)).button("restore").click())
    assert "Mine" not in project.graph.classes
    ran(app.button(f"delete-{key}").click())
    assert project_of(app).source == "karate"
    assert [(each.name, each.labels) for each in listed_projects(Store())] == [
        ("<b>Review</b> (2)", 3)
    ]


def test_files_can_be_added_to_the_open_project():
    app = ran(shown(papers=TEMPLATES["papers.csv"]).button("open-upload").click())
    labelling.add(project_of(app), np.array([1]), "Mine")
    more = File("more.csv", b"id,title,references\nP7,More on graphs,P1\nP8,More proteins,P7\n")
    app.session_state["DataTab"] = DataTab(Draft().adding([more]))
    graph = project_of(ran(ran(app).button("add-upload").click())).graph
    assert (graph.node_count, graph.class_counts()["Mine"]) == (8, 1)
    assert graph.adjacency[0, 6] > 0


def test_presets_stay_when_a_class_is_blank(planted):
    graph = planted()
    graph = replace(graph, truth=np.append(UNKNOWN, graph.truth[1:]))
    project = Project(graph, default_labels(graph, 0))
    ran(ran(drawn(project, "explore")).button("hubs").click())
    assert (len(project.labels.train), len(project.labels.test)) == (15, 74)


def test_a_refusal_and_a_failed_save_stay_on_the_page(home):
    home.write_text("A file is in the way.")
    app = ran(shown(papers=TEMPLATES["papers.csv"]).button("open-upload").click())
    assert "This graph cannot be kept" in text_of(app)
    labelling.add(project_of(app), np.arange(34), None)
    assert "That change could not be saved" in text_of(ran(ran(app)))
    assert "could not be saved" not in text_of(ran(app.button("dismiss").click()))


def test_tables_can_be_swapped_and_swapped_back():
    app = shown(nodes=TEMPLATES["nodes.csv"], edges=TEMPLATES["edges.csv"])
    before = html(app)
    assert html(ran(app.button("swap").click())) != before
    assert html(ran(app.button("swap").click())) == before


def test_a_wide_table_shows_a_page_of_columns_and_its_text_stays_text():
    names = ["<b>x</b>", *(f"m{number}" for number in range(300))]
    rows = [names, *([f"<i>{row}</i>", *(f"{row}.5" for _ in names[1:])] for row in range(5))]
    app = shown(wide="".join(",".join(row) + "\n" for row in rows))
    assert len([box for box in app.selectbox if box.label.startswith("Role of")]) == 12
    assert "&lt;b&gt;x" in html(app) and "<i>" not in html(app)


def test_a_download_that_fails_says_how_to_go_on_offline(monkeypatch):
    def unreachable(*_, **__):
        raise ConnectionError

    monkeypatch.setattr("pooch.retrieve", unreachable)
    monkeypatch.setattr(shared, "CACHE", BoundedCache(8))
    remote = replace(CATALOGUE["texas"].remote, url="https://example.invalid/")
    monkeypatch.setitem(CATALOGUE, "texas", replace(CATALOGUE["texas"], remote=remote))
    app = shown()
    assert app.button("open-texas").label == "Get 29 kB"
    assert "To use it offline" in html(ran(app.button("open-texas").click()))
    assert project_of(app).source == "karate"
