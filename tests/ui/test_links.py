import numpy as np
import pytest

from gcnviz import InputError
from gcnviz.core.labels import random_per_class
from gcnviz.core.settings import Settings
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.projects.shared import catalogue_graph
from gcnviz.ui.session.links import from_query, to_query


def query_for(name):
    graph = catalogue_graph(name)
    settings = Settings(seed=7, dropout=0.1 + 0.2, fit_validation=True, propagation="chebyshev2")
    project = Project(graph, random_per_class(graph, 5, 1), name, settings)
    return project, to_query(project)


def test_a_link_holds_graph_labels_and_settings():
    project, query = query_for("citeseer")
    link = from_query(query)
    assert (link.source, link.labels, link.settings) == (
        "citeseer",
        project.labels,
        project.settings,
    )


@pytest.mark.parametrize(
    "change",
    [
        {"graph": "data/cora.npz"},
        {"graph": "cora"},
        {"labels": "é"},
        {"labels": ""},
        {"hidden": "100000"},
        {"dropout": "nan"},
        {"seed": "one"},
    ],
)
def test_a_malformed_link_is_refused(change):
    with pytest.raises(InputError):
        from_query(query_for("karate")[1] | change)


def test_assigned_classes_stay_out_of_links():
    project, _ = query_for("karate")
    labelling.assign(project, np.array([3]), "private")
    assert to_query(project) == {}
