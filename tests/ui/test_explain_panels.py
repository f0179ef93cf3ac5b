"""The panels on graphs that lack something, and the suggestions' bookkeeping, without a browser."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from streamlit.testing.v1 import AppTest

import gcnviz
from gcnviz.core.edges import Theta
from gcnviz.core.graph import UNKNOWN, undirected
from gcnviz.core.labels import pick, random_per_class
from gcnviz.projects import labelling
from gcnviz.projects.project import Highlight, Project
from gcnviz.ui.explore.explain import mistakes, suggestions, tabs
from gcnviz.ui.explore.explain.marks import marks_of
from gcnviz.ui.explore.picture import picture
from gcnviz.ui.explore.shown_step import shown_step
from gcnviz.ui.explore.state import ERRORS_TAB, NODE_TAB, Suggestions, state_of
from gcnviz.ui.panels.flips import flipped_nodes

NONE = np.array([])
LACKS = {
    "nothing": {},
    "features": {"features": sp.csr_array((90, 0), dtype=np.float32)},
    "edges": {"adjacency": undirected(NONE, NONE, 90)},
    "most edges": {"adjacency": undirected(np.arange(9), np.arange(1, 10), 90)},
}


def train(project, method="gcn"):
    project.configure(method=method, epochs=10, rounds=1, updates=2)
    settings = project.settings.in_use()
    project.add_run(gcnviz.train(project.graph, labels=project.labels, progress=False, **settings))
    return project


def project_of(graph):
    return Project(graph, random_per_class(graph, 2, 0))


def panels(project):
    def page(project):
        from gcnviz.ui.explore.explain import mistakes, node

        node.node_panel(project)
        mistakes.errors_panel(project)

    app = AppTest.from_function(page, args=(project,), default_timeout=60).run()
    assert not app.exception
    return "".join(each.proto.body for each in [*app.get("html"), *app.caption])


def values(html, name):
    rows = re.search(f'class="gcnviz-bars {name}">(.*?)</div>(?:<h3|<div class|$)', html)[1]
    found = re.findall("<data>(.*?)</data>", rows)
    return [float(each.replace("−", "-").rstrip("%")) for each in found]


@pytest.mark.parametrize("method", ["lp", "gcn", "lds"])
@pytest.mark.parametrize("lacks", LACKS)
def test_the_rows_on_screen_add_up(planted, lacks, method):
    project = train(project_of(replace(planted(), **LACKS[lacks])), method)
    project.selected = int(project.labels.train[0])
    html = panels(project)
    if method == "lp":
        total, lists, rounding = values(html, "probabilities")[0], ["labels", "neighbours"], 0.4
    else:
        total = float(re.search("logit ([^<]+)<", html)[1].replace("−", "-"))
        lists, rounding = ["neighbours", *["features"] * (lacks != "features")], 0.04
    for name in lists:
        assert sum(values(html, name)) == pytest.approx(total, abs=rounding)
    assert ("expected graph" in html) == (method == "lds")
    assert "gcnviz-confusion" in html


def test_the_panels_say_what_is_missing(planted):
    graph = replace(planted(), **LACKS["most edges"])
    project = Project(graph, pick(graph, np.array([0, 1])))
    assert "Click a node" in panels(project)
    project.selected = 50
    assert "Errors are counted once" in panels(project)
    assert "No path leads" in panels(train(project, "lp")) and "Undecided" in panels(project)
    assert "nothing from its neighbours" in panels(train(project, "mlp"))


@pytest.mark.parametrize(("classes", "matrix"), [(25, True), (45, False)])
def test_many_classes_get_a_list_of_mistakes(planted, classes, matrix):
    html = panels(train(project_of(planted(180, classes))))
    assert "Commonest mistakes" in html and ("gcnviz-confusion" in html) == matrix


def test_a_cell_is_highlighted_until_it_is_pressed_again_or_its_run_is_replaced(planted):
    project = train(project_of(planted()))
    for pressed in (True, False, True):
        mistakes.select_cell(project, 1, 1)
        project.drop_stale_highlight(project.run)
        assert (project.highlight is not None) == pressed
    project.drop_stale_highlight(train(project).run)
    assert project.highlight is None


def test_only_a_change_of_labels_counts_as_flips(planted):
    project = train(project_of(planted()))
    project.relabel(random_per_class(project.graph, 6, 1))
    assert len(flipped_nodes(train(project))) > 0
    labelling.rename(project, "class 0", "renamed")
    assert flipped_nodes(train(project)) is None
    assert flipped_nodes(train(project, "lp")) is None


def test_letting_go_of_a_node_returns_to_the_tab_that_was_open(planted):
    project = project_of(planted())
    state_of(project).tab = ERRORS_TAB
    seen = []
    for project.selected in (None, 3, 4, None):
        seen.append(tabs.follow_selection(project))
    assert seen == [ERRORS_TAB, NODE_TAB, NODE_TAB, ERRORS_TAB]


def suggested(project):
    state = state_of(project)
    state.suggestions = state.suggestions or Suggestions()
    suggestions.choose_if_due(project)
    assert project.jobs.find(suggestions.JOB).wait(60)
    suggestions.choose_if_due(project)
    return suggestions.waiting_nodes(project).tolist()


def test_a_batch_lasts_until_it_is_used_up_or_the_labels_change_otherwise(planted):
    project = project_of(planted())
    first = suggested(project)
    labelling.add(project, np.array(first[:2]), None)
    assert suggested(project) == first[2:]
    labelling.add(project, np.array(first[2:]), None)
    second = suggested(project)
    assert len(second) == 5 and not set(second) & set(project.labels.train)
    project.relabel(pick(project.graph, []))
    assert suggested(project) != second


def test_a_graph_without_classes_is_asked_about_node_by_node_until_none_is_left(planted):
    graph = replace(planted(7), classes=(), truth=np.full(7, UNKNOWN))
    project = Project(graph, pick(graph, []))
    for _ in range(7):
        assert suggested(project)[0] == project.selected
        labelling.assign(project, np.array([project.selected]), "mine")
    assert suggested(project) == [] and len(project.labels.train) == 7


def test_the_node_panel_shows_a_paper_and_marks_it_if_new(planted):
    columns = {
        "AUTHORS": "Ng, <b>A.</b>",
        "Year": 2019.0,
        "Abstract": "We <script>study</script> graphs.",
        "DOI": 'https://dx.doi.org/10.1000/a"b#c',
        "added": np.arange(90) == 7,
    }
    project = project_of(replace(planted(), attributes=pd.DataFrame(columns)))
    project.selected = 7
    text = panels(project)
    assert "Ng, &lt;b&gt;A.&lt;/b&gt; · 2019<" in text and "We &lt;script&gt;study" in text
    assert 'href="https://doi.org/10.1000/a%22b%23c"' in text and "Newly added" in text
    project.selected = 8
    assert "Newly added" not in panels(project)
    look = picture(project, None, marks_of(project, NODE_TAB), np.zeros((90, 2)))
    assert np.flatnonzero(look.new).tolist() == [7]


def test_proposed_and_doubted_edges_are_drawn_apart_and_listed_at_their_node(planted):
    project = train(project_of(planted()))
    ends = np.array([0, 0, 0]), np.array([1, 2, 3])
    theta = Theta(*ends, np.array([1, 0.1, 0.3], np.float32), np.array([True, True, False]))
    project.add_run(replace(project.run, theta=theta))
    project.selected = 0
    lists = dict(re.findall(r'gcnviz-bars (proposed|doubted)">(.*?)</div>', panels(project)))
    assert {name: re.findall(r'title="(.*?)"', html) for name, html in lists.items()} == {
        "proposed": ["Node n3"],
        "doubted": ["Node n2"],
    }
    shown, marks = shown_step(project, None), marks_of(project, ERRORS_TAB)
    doubted, proposed = picture(project, shown, marks, np.zeros((90, 2))).overlays
    assert (doubted.targets.tolist(), doubted.dashed) == ([2], True)
    assert (proposed.targets.tolist(), proposed.dashed) == ([3], False)


def test_a_ticked_row_is_ringed_even_among_suggestions(planted):
    project = train(project_of(planted()))
    state_of(project).suggestions = Suggestions(batch=np.array([40, 41]))
    project.highlight = Highlight("In the table", np.array([5]))
    assert marks_of(project, NODE_TAB).ringed.tolist() == [5]
