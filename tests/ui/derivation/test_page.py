import re
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp
from streamlit.testing.v1 import AppTest

import gcnviz
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.published import GCN_PAPER
from gcnviz.ui.derivation.page import SLIDES
from tests.ui.pages import new_project

ON_THE_CHOSEN_GRAPH = [number for number, slide in SLIDES.items() if not slide.own_graph]


def page(project):
    from gcnviz.ui.derivation.page import derivation_page
    from gcnviz.ui.session.workspace import current_workspace

    if project:
        current_workspace().open(project)
    derivation_page()


def opened(project=None, **query):
    app = AppTest.from_function(page, args=(project,), default_timeout=60)
    app.query_params.update(query)
    app.run()
    assert not app.exception
    return app


def readout(app):
    (html,) = (
        each.proto.body for each in app.get("html") if 'class="lesson-readout' in each.proto.body
    )
    return html


@pytest.mark.parametrize("graph", ["path", "ring", "grid", "blocks"])
def test_every_step_draws_on_each_graph_on_offer(graph):
    for step in ON_THE_CHOSEN_GRAPH:
        assert "nan" not in readout(opened(step=step, on=graph)), step


@pytest.mark.parametrize("kind", ["weighted, with isolated nodes", "no edges", "no classes"])
def test_every_step_draws_on_an_awkward_current_graph(planted, kind):
    graph = planted(node_count=40, weighted=True)
    linked = sp.diags_array((np.arange(40) >= 3).astype(np.float32))
    changes = {
        "weighted, with isolated nodes": {"adjacency": (linked @ graph.adjacency @ linked).tocsr()},
        "no edges": {"adjacency": sp.csr_array((40, 40), dtype=np.float32)},
        "no classes": {"classes": (), "truth": np.full(40, UNKNOWN)},
    }[kind]
    project = new_project(replace(graph, **changes))
    for step in ON_THE_CHOSEN_GRAPH:
        assert "nan" not in readout(opened(project, step=step, on="current")), step


def test_a_malformed_link_opens_the_first_step_with_a_notice():
    app = opened(step="5", order="99")
    assert "could not be followed" in app.toast[0].value
    assert "sum over 78 edges" in readout(app)


def test_the_table_holds_what_each_row_scores_when_trained_alone(planted):
    project = new_project(planted())
    app = opened(project, step="10", table="current")
    next(each for each in app.button if each.label == "Train every row").click().run()
    assert all(job.wait(60) for job in project.jobs.active(float("-inf")))
    (table,) = (each.value for each in app.run().markdown if "| step |" in each.value)
    assert table.count("**") == 2 * len(GCN_PAPER)
    for title, options in {
        "MLP": {"method": "mlp"},
        "K = 2": {"propagation": "chebyshev2"},
    }.items():
        alone = gcnviz.train(project.graph, labels=project.labels, progress=False, **options)
        (line,) = (each for each in table.splitlines() if title in each)
        assert f"**{100 * alone.test_accuracy:.1f}**" in line


def test_the_last_step_bears_out_its_answer_that_labels_help_lds_but_do_not_catch_up():
    (few, model), (many, again) = (
        map(float, re.findall(r"AUC: <b>([\d.]+)", readout(opened(step="12", teachers=count))))
        for count in ("25", "1000")
    )
    assert few < many < model - 0.1 and model == again
