"""The panels on graphs that lack something, and the suggestions' bookkeeping, without a browser."""

import re
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from streamlit.testing.v1 import AppTest

import gcnviz
from gcnviz.core.graph import UNKNOWN, undirected
from gcnviz.core.labels import pick, random_per_class
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.explore.explain import flips, mistakes, suggestions, tabs
from gcnviz.ui.explore.state import ERRORS_TAB, NODE_TAB, Suggestions, state_of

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
    assert len(flips.flipped_nodes(train(project))) > 0
    labelling.rename(project, "class 0", "renamed")
    assert flips.flipped_nodes(train(project)) is None
    assert flips.flipped_nodes(train(project, "lp")) is None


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
