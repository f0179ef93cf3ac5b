from dataclasses import replace

import numpy as np
import pytest

from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels
from gcnviz.drawing.palette import colours_of
from gcnviz.projects import labelling
from gcnviz.projects.project import Project
from gcnviz.ui.session.workspace import Workspace, new_project


@pytest.fixture
def graph(planted):
    """Only the first three nodes have a class."""
    whole = planted()
    return replace(whole, truth=np.where(np.arange(90) < 3, whole.truth, UNKNOWN))


@pytest.fixture
def project(graph):
    return Project(graph, default_labels(graph, 0))


def classes(project, nodes):
    return project.graph.class_names(project.graph.truth[nodes]).tolist()


def test_a_lasso_fills_blanks_only_and_a_click_corrects_an_assignment(project):
    labelling.add(project, np.array([0, 3, 4]), "first")
    labelling.add(project, np.array([4, 5]), "second")
    assert classes(project, [0, 3, 4, 5]) == ["class 0", "first", "first", "second"]
    labelling.add(project, np.array([4]), "second")
    labelling.add(project, np.array([0]), "second")
    assert classes(project, [0, 4]) == ["class 0", "second"]
    assert project.labels.train.tolist() == [0, 1, 2, 3, 4, 5]


def test_blank_nodes_are_passed_over_until_a_class_is_chosen(project):
    assert labelling.add(project, np.array([0, 7, 8]), None) == 2
    assert not project.can_undo


def test_a_removed_assignment_is_never_scored_as_truth(project):
    labelling.add(project, np.array([3]), "mine")
    labelling.remove(project, np.array([0, 3]))
    assert project.labels.test.tolist() == [0]
    assert "mine" not in project.graph.classes
    project.undo()
    assert classes(project, [3]) == ["mine"]


def test_renaming_to_another_class_merges_them(project):
    labelling.rename(project, "class 0", "class 2")
    labelling.rename(project, "class 1", "zebra")
    assert project.graph.class_counts() == {"class 2": 2, "zebra": 1}


def colours(project):
    return dict(zip(project.graph.classes, colours_of(project.graph), strict=True))


def test_a_class_keeps_its_colour_as_others_come_go_and_are_renamed(project):
    before = colours(project)
    labelling.add(project, np.array([3]), "a first")
    labelling.add(project, np.array([4]), "a second")
    added = colours(project)
    assert before.items() <= added.items() and len(set(added.values())) == 5
    labelling.remove(project, np.array([3]))
    labelling.rename(project, "a second", "zebra")
    labelling.rename(project, "class 0", "class 2")
    assert colours(project) == {
        "class 1": before["class 1"],
        "class 2": before["class 2"],
        "zebra": added["a second"],
    }


def test_labels_outlast_the_workspace_and_stay_with_their_owner(graph, tmp_path, monkeypatch):
    monkeypatch.setenv("GCNVIZ_HOME", str(tmp_path))
    first = Workspace("a" * 32)
    first.open(new_project(graph))
    labelling.add(first.project, np.array([10, 11]), "=mine")

    restarted = Workspace("a" * 32)
    assert classes(restarted.project, [0, 10, 11]) == ["class 0", "=mine", "=mine"]
    assert colours(restarted.project) == colours(first.project)
    restarted.open(new_project(graph))
    assert restarted.project.labels == first.project.labels
    labelling.remove(restarted.project, np.array([10]))
    assert len(restarted.project.labels.test) == 0

    stranger = Workspace("b" * 32)
    assert stranger.own_graphs() == {}
    stranger.open(new_project(graph))
    assert "=mine" not in stranger.project.graph.classes
