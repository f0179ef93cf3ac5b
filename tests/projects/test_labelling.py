from dataclasses import replace

import numpy as np
import pytest

from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN
from gcnviz.core.labels import default_labels, pick
from gcnviz.core.origins import Origins
from gcnviz.datasets import File, read_label_rows
from gcnviz.drawing.palette import colours_of
from gcnviz.export.tables import csv_bytes, labels_table
from gcnviz.projects import labelling
from gcnviz.projects.project import Project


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
    assert classes(project, [4]) == ["first"]
    labelling.add(project, np.array([4]), "second", corrects=True)
    labelling.add(project, np.array([0]), "second", corrects=True)
    assert classes(project, [0, 4]) == ["class 0", "second"]
    assert project.labels.train.tolist() == [0, 1, 2, 3, 4, 5]


def test_blank_nodes_are_passed_over_until_a_class_is_chosen(project):
    assert labelling.add(project, np.array([0, 7, 8]), None) == 2
    assert project.document.id is None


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


def test_another_spelling_of_a_class_is_that_class(project):
    labelling.add(project, np.array([3]), "Astronomy")
    labelling.add(project, np.array([4]), " astronomy ")
    labelling.assign(project, np.array([5]), "ASTRONOMY")
    assert classes(project, [3, 4, 5]) == ["Astronomy"] * 3
    labelling.rename(project, "Astronomy", "astronomy")
    assert classes(project, [3]) == ["astronomy"]


def test_removing_an_assigned_class_uncovers_the_true_one(planted):
    graph = planted()
    project = Project(graph, default_labels(graph, 0))
    labelling.assign(project, np.array([4]), "class 0")
    assert (classes(project, [4]), project.graph.unedited) == (["class 0"], graph)
    labelling.remove(project, np.array([4]))
    assert project.graph.truth.tolist() == graph.truth.tolist() and 4 in project.labels.test


def test_a_preset_leaves_assigned_classes_as_labels(project):
    labelling.add(project, np.array([10, 11]), "mine")
    project.relabel(pick(project.graph, [0]))
    assert (project.labels.train.tolist(), project.labels.test.tolist()) == ([0, 10, 11], [1, 2])


@pytest.mark.parametrize(("replaces", "kept"), [(False, [0, 1, 2, *range(10, 40)]), (True, [])])
def test_a_labels_file_adds_or_replaces_and_makes_no_label_a_test_node(project, replaces, kept):
    labelling.add(project, np.arange(10, 40), "mine")
    rows = read_label_rows(project.graph, File("l.csv", b"id,class\nn50,a\ngone,a\nn51,b\n"))
    labelling.apply_file(project, project.graph, rows, "l.csv", replaces)
    assert rows.unknown == ("gone",)
    assert project.labels.train.tolist() == [*kept, 50, 51]
    assert project.labels.test.tolist() == ([0, 1, 2] if replaces else [])


def test_downloaded_labels_upload_again_whatever_the_classes_are_called(project, graph):
    for node, name in enumerate(["N/A", "None", "=1+1"], 10):
        labelling.add(project, np.array([node]), name)
    file = File("labels.csv", csv_bytes(labels_table(project.graph, project.labels)))
    other = Project(graph, pick(graph, []))
    labelling.apply_file(other, graph, read_label_rows(graph, file), file.name, True)
    assert (other.labels, other.graph.edits) == (project.labels, project.graph.edits)


def test_edges_drawn_and_cut_are_edits_with_kinds_of_their_own(project, graph):
    cut = Edges.of(graph.adjacency)[:1]
    drawn = (Edges.between(np.zeros(20, int), np.arange(1, 21)) - Edges.of(graph.adjacency))[:2]
    project.edit_edges(added=drawn, removed=cut)
    edited = project.graph
    assert (edited.edge_count, edited.derived_counts()) == (graph.edge_count - 1, {"by hand": 2})
    origins = Origins.of(edited, edited.adjacency)
    assert [*origins.kinds(cut), *origins.kinds(drawn)] == ["cut by hand", "by hand", "by hand"]
    labelling.add(project, np.array([9]), "mine")
    assert project.graph.adjacency is edited.adjacency
    project.edit_edges(added=cut, removed=drawn)
    assert project.graph.edits.edges == {} and (project.graph.adjacency != graph.adjacency).nnz == 0
