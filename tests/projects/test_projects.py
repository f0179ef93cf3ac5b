"""Work outlasts restarts, other servers, new versions of a file, and a failing disk."""

import json
import shutil
import sqlite3
from pathlib import Path

import numpy as np
import pytest

import gcnviz
from gcnviz.cli import main
from gcnviz.core.edits import Edits
from gcnviz.core.labels import default_labels, random_per_class
from gcnviz.core.settings import Settings
from gcnviz.datasets import File, extend
from gcnviz.export.saved import Saved
from gcnviz.projects import labelling
from gcnviz.projects.history import states_of
from gcnviz.projects.workspace import Workspace

TOKEN, OTHER = "0123456789abcdef" * 2, "b" * 32
PATIENCE = 60


def papers(rows=range(40), ids=True, typo=None, year=2000, name="papers.csv", **options):
    lines = [
        f"{f'P{n},' if ids else ''}{'Wings' if n % 2 else 'Fins'} of kind {n}"
        f"{'x' if n == typo else ''},{year + n % 9},{('Fish', 'Birds')[n % 2] if n < 4 else ''}"
        for n in rows
    ]
    text = "\n".join([f"{'id,' if ids else ''}title,year,topic", *lines])
    roles = {"title": "title", "year": "ignore", "topic": "class"}
    return gcnviz.load(File(name, text.encode()), node_columns=roles, **options)


def added(workspace, graph):
    return workspace.add(Saved(graph, default_labels(graph, 0)))


def labelled(workspace, graph, nodes=range(10, 20)):
    project = added(workspace, graph)
    for node in nodes:
        labelling.add(project, np.array([node]), f"Class {node}")
    return project


def restarted():
    return Workspace(TOKEN).open_default()


def by_title(project):
    graph, train = project.graph, project.labels.train
    return dict(zip(graph.titles[train], graph.class_names(graph.truth[train]), strict=True))


def settle(project):
    project.train_if_due()
    assert project.training is None or project.training.wait(PATIENCE)
    project.collect()
    return project.run


def test_undo_and_redo_move_one_step_across_restarts():
    first = labelled(Workspace(TOKEN), papers(), range(4, 34))
    restarted().undo()
    assert len(restarted().labels.train) == 33
    restarted().redo()
    assert (by_title(restarted()), restarted().graph.class_slots) == (
        by_title(first),
        first.graph.class_slots,
    )


def test_an_edit_after_undo_leaves_the_undone_state_in_the_history():
    workspace = Workspace(TOKEN)
    project = labelled(workspace, papers())
    whole, number = by_title(project), project.document.content.number
    project.undo()
    labelling.remove(project, np.arange(40))
    assert not project.document.can_redo
    assert number in [each.number for each in states_of(workspace.store, project.document.id)]
    restarted().restore(number)
    assert by_title(restarted()) == whole


def test_opening_changes_nothing_and_a_bare_name_finds_the_latest_work(home):
    workspace = Workspace(TOKEN)
    own = workspace.open_catalogue("karate")
    assert not home.exists()
    labelling.add(own, np.array([5, 6, 7]), None)
    shared = workspace.open_link("karate", random_per_class(own.graph, 1, 0))
    shared.configure(method="lp")
    assert shared.document.id not in (None, own.document.id)
    assert Workspace(TOKEN).open_catalogue("karate").labels == own.labels != shared.labels
    assert [each.name for each in workspace.projects()] == ["Karate club (2)", "Karate club"]


def test_two_servers_add_to_one_history():
    one = labelled(Workspace(TOKEN), papers(), [10])
    other = restarted()
    for node in range(11, 20):
        labelling.add(one, np.array([node]), "One")
    labelling.add(other, np.array([30]), "Other")
    one.refresh()
    assert len(one.labels.train) == len(other.labels.train) == 15


def test_projects_are_private_until_a_recovery_key_is_given():
    project = labelled(Workspace(TOKEN), papers())
    stranger = Workspace(OTHER)
    theirs = labelled(stranger, papers(), [5])
    for attempt in (stranger.open_project, stranger.delete, stranger.copy):
        with pytest.raises(gcnviz.InputError, match="another browser"):
            attempt(project.document.id)
    with pytest.raises(gcnviz.InputError, match="no project on this server has that key"):
        stranger.recover("c" * 32)
    stranger.recover(f" {TOKEN[:8].upper()}-{TOKEN[8:]} ")
    both = {project.document.id: "papers", theirs.document.id: "papers (2)"}
    for token in (TOKEN, OTHER):
        assert {each.id: each.name for each in Workspace(token).projects()} == both


def test_names_stay_with_their_projects_and_a_copy_is_independent(home):
    workspace = Workspace(TOKEN)
    project = labelled(workspace, papers())
    workspace.copy(project.document.id)
    copy = workspace.open_project(workspace.projects()[0].id)
    copy.undo()
    labelling.add(project, np.array([30]), "Later")
    listed = [(each.name, each.labels) for each in Workspace(TOKEN).projects()]
    assert listed == [("papers", 15), ("papers (2)", 13)]
    workspace.rename(copy.document.id, "  My   review ")
    workspace.delete(project.document.id)
    assert (restarted().document.name, len(restarted().labels.train)) == ("My review", 13)
    workspace.delete(copy.document.id)
    files = [path for path in home.rglob("*") if path.is_file()]
    assert {path.suffix for path in files} == {".sqlite3"}
    assert not any(b"Wings" in path.read_bytes() for path in files)


@pytest.mark.parametrize("ids", [True, False], ids=["ids", "row numbers"])
@pytest.mark.parametrize(
    "change",
    [
        {},
        {"typo": 12},
        {"rows": [0, 99, *range(1, 40)], "typo": 12},
        {"year": 1900},
        {"derived_edges": []},
        {"name": "v2.csv", "typo": 1},
    ],
    ids=["unchanged", "typo", "row added", "other column", "other option", "other name"],
)
def test_labels_and_settings_follow_a_new_version_of_the_file(ids, change):
    workspace = Workspace(TOKEN)
    project = labelled(workspace, papers(ids=ids))
    project.configure(method="lp")
    expected, new = by_title(project), papers(ids=ids, **change)
    workspace = Workspace(TOKEN)
    workspace.update(workspace.earlier_version(new), new)
    found = restarted()
    assert {title.removesuffix("x"): name for title, name in by_title(found).items()} == expected
    assert found.graph.attributes.equals(new.attributes)
    assert (found.graph.adjacency != new.adjacency).nnz == 0
    assert (found.settings.method, len(workspace.projects())) == ("lp", 1)


def test_a_label_waits_for_a_paper_that_one_version_lacks():
    project = labelled(Workspace(TOKEN), papers())
    expected = by_title(project)
    project.update_source(papers(range(15)), "Fewer")
    labelling.add(project, np.array([9]), "Fish")
    project.update_source(papers(), "All again")
    assert by_title(restarted()) == expected | {"Wings of kind 9": "Fish"}


def test_other_papers_in_the_same_rows_are_not_a_new_version():
    workspace = Workspace(TOKEN)
    labelled(workspace, papers(ids=False))
    assert workspace.earlier_version(papers(range(100, 140), ids=False)) is None


def test_runs_that_were_asked_for_outlast_retrains_and_restarts_under_their_numbers():
    project = Workspace(TOKEN).open_catalogue("karate")
    for seed in range(3):
        project.configure(method="lds", rounds=1, updates=1, seed=seed)
        project.train()
        lds = settle(project)
    project.configure(method="gcn", epochs=2)
    assert settle(project).settings.method == "gcn"
    project.configure(method="lds")
    assert project.run is lds
    asked = {project.number_of(run): run.settings.seed for run in project.runs if run.theta}
    project.configure(method="gcn")
    numbers = []
    for node in np.setdiff1d(np.arange(34), project.labels.train)[:12]:
        labelling.add(project, np.array([node]), None)
        numbers.append(project.number_of(settle(project)))
    again = restarted()
    assert {again.number_of(run): run.settings.seed for run in again.runs} == asked
    assert again.runs[-1].predictions.equals(lds.predictions) and len(asked) == 3
    numbers.append(again.number_of(settle(again)))
    assert numbers == sorted(set(numbers)) and numbers[0] > max(asked)
    assert again.run_before_edit is None


def test_a_link_to_another_method_shows_no_other_result():
    project = Workspace(TOKEN).open_link("karate", settings=Settings(method="lds"))
    assert settle(project) is None


def test_a_saved_file_keeps_assigned_classes_apart(tmp_path):
    project = labelled(Workspace(TOKEN), papers())
    assert main(["projects", "--export", project.document.id, str(tmp_path / "p.gcnviz")]) == 0
    opened = Workspace(OTHER).add(gcnviz.open(tmp_path / "p.gcnviz"))
    assert by_title(opened) == by_title(project)
    labelling.remove(opened, np.array([10]))
    labelling.add(opened, np.array([11]), "Fish", corrects=True)
    assert opened.graph.class_names(opened.graph.truth[[10, 11]]).tolist() == [None, "Fish"]
    assert len(opened.labels.test) == 0


def test_the_command_lists_everyones_projects(capsys, tmp_path):
    assert main(["projects", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {"projects": []}
    ids = [labelled(Workspace(token), papers()).document.id for token in (TOKEN, OTHER)]
    assert main(["projects", "--json"]) == 0
    listed = json.loads(capsys.readouterr().out)["projects"]
    assert [(e["id"], e["name"], e["labels"]) for e in listed] == [
        (each, "papers", 14) for each in ids[::-1]
    ]
    assert main(["projects", "--export", "nothing", str(tmp_path / "p.gcnviz")]) == 2


def truncate(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])


def test_a_damaged_graph_is_named_and_the_same_upload_mends_it(home):
    expected = by_title(labelled(Workspace(TOKEN), papers()))
    truncate(next(home.rglob("graph-*")))
    workspace = Workspace(TOKEN)
    assert workspace.open_default().source == "cora"
    assert "“papers” cannot be opened" in workspace.notices[0]
    assert by_title(workspace.update(workspace.earlier_version(papers()), papers())) == expected


def test_a_damaged_run_costs_only_that_run(home):
    project = labelled(Workspace(TOKEN), papers())
    project.add_run(
        gcnviz.train(project.graph, "lp", labels=project.labels, progress=False), asked=True
    )
    truncate(next(home.rglob("run-*")))
    found = restarted()
    assert (by_title(found), found.runs) == (by_title(project), [])
    assert "run 1 is missing or damaged" in found.problem


@pytest.mark.parametrize(
    "damage", [truncate, lambda path: path.write_bytes(b"")], ids=["half", "empty"]
)
def test_a_damaged_database_is_left_alone_until_the_backup_takes_its_place(home, damage):
    workspace = Workspace(TOKEN)
    expected = by_title(labelled(workspace, papers()))
    workspace.store.back_up()
    damage(database := home / "projects/projects.sqlite3")
    damaged, workspace = database.read_bytes(), Workspace(TOKEN)
    view = workspace.open_default()
    labelling.add(view, np.array([0, 1]), None)
    assert "projects.backup.sqlite3" in workspace.notices[0] and "not made" in view.problem
    assert database.read_bytes() == damaged
    shutil.copy(home / "projects/projects.backup.sqlite3", database)
    assert by_title(restarted()) == expected


def test_an_edit_that_cannot_be_written_is_not_shown_as_made(monkeypatch):
    workspace, connect = Workspace(TOKEN), sqlite3.connect
    project = labelled(workspace, papers())
    before = by_title(project)
    # Permissions do not bind the root user, whom the tests may run as.
    monkeypatch.setattr(
        sqlite3,
        "connect",
        lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options),
    )
    labelling.add(project, np.array([30]), "Lost")
    assert by_title(project) == before and "was not made" in project.problem
    with pytest.raises(gcnviz.InputError, match="readonly"):
        workspace.delete(project.document.id)
    monkeypatch.setattr(sqlite3, "connect", connect)
    labelling.add(project, np.array([30]), "Kept")
    assert project.problem is None and len(by_title(restarted())) == len(before) + 1


@pytest.mark.parametrize(
    ("limit", "words"), [("VISITOR", "each visitor"), ("SERVER", "this server")]
)
def test_a_full_disk_refuses_uploads_and_goes_on_taking_labels(home, monkeypatch, limit, words):
    workspace = Workspace(TOKEN)
    project = added(workspace, papers(range(2000)))
    files = set(home.rglob("*"))
    monkeypatch.setenv(
        f"GCNVIZ_{limit}_MB", str(next(home.rglob("graph-*")).stat().st_size * 1.5e-6)
    )
    with pytest.raises(gcnviz.InputError, match=f"no room in the .* {words}"):
        added(workspace, papers(range(2001)))
    labelling.add(project, np.array([30]), "Kept")
    assert [each.labels for each in workspace.projects()] == [5] and set(home.rglob("*")) == files


def test_the_labels_folder_of_version_1_opens_whole_once_and_is_kept(home):
    old = Path(__file__).parent / "version-1"
    shutil.copytree(old, home)
    workspace = Workspace(TOKEN)
    projects = [workspace.open_project(each.id) for each in workspace.projects()]
    found = {tuple(each.graph.classes): each for each in projects}
    karate, topics = found["John A", "Mr. Hi"], found["=Owls", "Aves", "Fish"]
    assert (karate.source, karate.graph.edits) == (
        "karate",
        Edits({"33": "Mr. Hi"}, {"Officer": "John A"}),
    )
    assert topics.graph.edits == Edits(
        {"P4": "Fish", "P5": "=Owls", "P7": "=Owls"}, {"Birds": "Aves"}
    )
    assert (topics.labels.train.tolist(), topics.labels.test.tolist()) == ([1, 2, 3, 4, 5, 7], [0])
    assert topics.graph.class_slots == {"=Owls": 2, "Aves": 0, "Fish": 1}
    assert found["Sea", "Sky"].graph.edits.classes == {"P0": "Sea", "P1": "Sky", "P2": "Sea"}
    workspace.delete(karate.document.id)
    assert len(Workspace(TOKEN).projects()) == 2 and Workspace(OTHER).projects() == []
    for path in old.rglob("*.*"):
        assert (home / path.relative_to(old)).read_bytes() == path.read_bytes()


def test_a_damaged_file_of_version_1_holds_up_no_other(home):
    shutil.copytree(Path(__file__).parent / "version-1", home)
    truncate(next(home.rglob("karate.npz")))
    workspace = Workspace(TOKEN)
    assert len(workspace.projects()) == 2
    assert workspace.notices == [
        "The earlier labels in karate.npz could not be opened: the file is damaged."
    ]


def ris(numbers):
    record = "TY  - JOUR\nTI  - On the {} of kind {}\nPY  - 2020\nDO  - 10.1234/p{}\nER  - \n"
    return "".join(record.format(("fins", "wings")[n % 2], n, n) for n in numbers).encode()


def test_newer_exports_join_a_project_and_its_saved_file_with_every_label_in_place(tmp_path):
    project = labelled(Workspace(TOKEN), gcnviz.load(File("old.ris", ris(range(20)))), [3, 8])
    (new := tmp_path / "new.ris").write_bytes(ris(range(24, 7, -1)))
    file, out = str(tmp_path / "old.gcnviz"), tmp_path / "out"
    assert main(["projects", "--export", project.document.id, file]) == 0
    assert main(["train", file, str(new), "--method", "lp", "--out", str(out)]) == 0
    project.update_source(extend(project.graph.unedited, new), "Added")
    for work in (gcnviz.open(out / "run.gcnviz"), restarted()):
        assert by_title(work) == {
            "On the wings of kind 3": "Class 3",
            "On the fins of kind 8": "Class 8",
        }
        assert work.graph.attributes["added"].tolist() == [""] * 20 + ["new.ris"] * 5
        assert work.graph.unedited.classes == ()
