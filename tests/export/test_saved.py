import io
import json
import os
import zipfile
from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.core import limits
from gcnviz.core.edits import Edits
from gcnviz.core.graph import Graph
from gcnviz.core.labels import Labels, hubs_per_class
from gcnviz.core.methods import METHODS
from gcnviz.core.settings import DEFAULTS, Settings
from gcnviz.datasets import File
from gcnviz.export import saved
from gcnviz.export.saved import Saved
from gcnviz.export.saved.schema import SCHEMA

FIXTURES = Path(__file__).parent / "saved"


def assert_same(found, expected, where="saved"):
    """Follows every field of every dataclass, so a new field is compared without being listed."""
    assert type(found) is type(expected) or isinstance(expected, np.generic), where
    if is_dataclass(expected):
        for name in (each.name for each in fields(expected)):
            assert_same(getattr(found, name), getattr(expected, name), f"{where}.{name}")
    elif isinstance(expected, Mapping):
        assert_same(tuple(found.items()), tuple(expected.items()), where)
    elif isinstance(expected, tuple):
        for at, pair in enumerate(zip(found, expected, strict=True)):
            assert_same(*pair, f"{where}[{at}]")
    elif sp.issparse(expected):
        assert_same(found.toarray(), expected.toarray(), where)
    elif isinstance(expected, np.ndarray):
        np.testing.assert_array_equal(found, expected, where, strict=True)
    elif isinstance(expected, pd.DataFrame):
        pd.testing.assert_frame_equal(found, expected, check_exact=True, check_column_type=False)
    else:
        assert found == expected, where


def reopened(work):
    return saved.read(File("work.gcnviz", saved.to_bytes(work)))


def rewritten(data, member, change):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == member:
                change(parsed := json.loads(content))
                content = json.dumps(parsed)
            new.writestr(name, content)
    return File("work.gcnviz", stream.getvalue())


def part_with(parts, key):
    return next(part for part in parts if key in part)


@pytest.fixture(scope="module")
def work(awkward, lds_run):
    """Its classes, labels and settings have all changed since its runs were trained."""
    short = {"epochs": 3, "rounds": 1, "updates": 2, "samples": 1, "progress": False}
    runs = [gcnviz.train(awkward, method, **short) for method in METHODS]
    runs.append(gcnviz.train(awkward, propagation="chebyshev2", layers=3, edges_kept=0, **short))
    edits = Edits({"n44": "A new class"}, {awkward.classes[0]: "Renamed"}, {("n43", "n44"): True})
    graph = awkward.with_edits(edits)
    settings = Settings(method="mlp", hidden=7)
    return Saved(graph, hubs_per_class(graph, 2), settings, (*runs, lds_run), "karate")


def test_every_field_comes_back(work):
    found = reopened(work)
    assert_same(found, work)
    assert found.runs[-1].predictions.equals(work.runs[-1].predictions)


def test_the_round_trip_leaves_no_field_at_its_default(work):
    """A field that was dropped would come back as its default, and so go unnoticed."""
    runs = work.runs
    for examples in ([work], [work.graph], [work.graph.split], runs, [run.task for run in runs]):
        for each in fields(examples[0]):
            factory = each.default_factory
            default = each.default if factory is MISSING else factory()
            assert {repr(getattr(one, each.name)) for one in examples} != {repr(default)}, each.name


def test_what_runs_share_is_stored_once_and_still_shared(work):
    found = reopened(work)
    assert found.runs[0].graph is found.runs[1].graph
    assert found.runs[0].task.adjacency is found.runs[3].task.adjacency
    assert found.runs[0].graph is found.graph.unedited


def test_columns_keep_their_types(planted):
    columns = {
        "text": pd.Series(["007", None, "\x01\ud800"], dtype=object),
        "string": pd.Series(["a", None, "NA"], dtype="string"),
        "real": [1.5, np.nan, np.inf],
        "whole": pd.array([1, None, 3], dtype="Int64"),
        "flag": [True, False, True],
        "kind": pd.Categorical(["x", "y", "x"]),
    }
    graph = replace(planted(3), attributes=pd.DataFrame(columns))
    assert_same(reopened(Saved(graph, hubs_per_class(graph, 1))).graph, graph)


def test_every_version_has_a_fixture():
    names = {path.name for path in FIXTURES.glob("*.gcnviz")}
    assert names == {f"version-{number}.gcnviz" for number in range(1, saved.VERSION + 1)}


def test_version_1_opens():
    work = gcnviz.open(FIXTURES / "version-1.gcnviz")
    graph, (gcn, lds) = work.graph, work.runs
    assert graph.ids.tolist() == ["007", "7", "NA", "=1+1", "é", "f", "g", "h"]
    assert graph.class_counts() == {"birds": 3, "fish": 3, "other": 1}
    assert (graph.edge_count, graph.derived_counts()) == (7, {"text neighbours": 1})
    assert (graph.adjacency[0, 1], graph.features[2, 0], graph.titles[4]) == (2.5, 0.5, "Paper 4")
    assert graph.attributes["year"].tolist() == list(range(2000, 2008))
    assert (graph.split.name, graph.feature_names) == ("A split", ("wing", "fin"))
    assert (work.labels.train.tolist(), work.settings.hidden, work.source) == ([0, 4, 7], 5, None)
    assert (gcn.graph.classes, gcn.labels.train.tolist()) == (("birds", "fish"), [0, 1, 4, 5])
    assert (gcn.steps, [weight.shape for weight in gcn.weights]) == (20, [(2, 4), (4, 2)])
    assert gcn.predictions["predicted"].tolist() == ["birds"] * 4 + ["fish"] * 4
    assert (gcn.test_accuracy, gcn.settings.learning_rate, len(gcn.frames)) == (1, 0.1, 20)
    assert (lds.settings.method, list(lds.rounds), lds.edges["original"].sum()) == (
        "lds",
        [2, 4],
        8,
    )


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("karate", Edits({"33": "Mr. Hi"}, {"Officer": "John A"})),
        ("papers", Edits({"P4": "Fish", "P5": "=Owls", "P7": "=Owls"}, {"Birds": "Aves"})),
        ("classless", Edits({"P0": "Sea", "P1": "Sky", "P2": "Sea"})),
    ],
)
def test_version_1_gets_its_assigned_classes_apart_again(name, edits):
    work = gcnviz.open(FIXTURES / f"edited/version-1-{name}.gcnviz")
    graph, again = work.graph, work.graph.unedited.with_edits(edits)
    assert graph.edits == work.runs[0].graph.edits == edits
    assert (again.classes, again.truth.tolist()) == (graph.classes, graph.truth.tolist())
    assert_same(reopened(work), work)


def test_version_2_opens():
    work = gcnviz.open(FIXTURES / "version-2.gcnviz")
    graph, (gcn, lds) = work.graph, work.runs
    edges = {("P0", "P1"): True, ("P0", "P2"): False}
    assert graph.edits == Edits({"P4": "Fish", "P5": "=Owls"}, {"Birds": "Aves"}, edges)
    assert graph.class_counts() == {"=Owls": 1, "Aves": 2, "Fish": 3}
    assert graph.unedited.class_counts() == {"Birds": 2, "Fish": 2}
    assert (graph.edge_count, graph.derived_counts(), graph.cut.nnz) == (11, {"by hand": 1}, 2)
    assert graph.featuriser.words.vocabulary == graph.feature_names
    assert (work.labels.train.tolist(), gcn.steps, list(lds.rounds)) == ([0, 1, 2, 3, 4, 5], 5, [2])


def test_the_schema_lists_every_field():
    for kind, keys in SCHEMA.items():
        assert set(keys) == {each.name for each in fields(kind)}, kind


def test_settings_that_a_file_lacks_take_their_defaults_and_strange_ones_are_passed_over(work):
    def change(parts):
        settings = part_with(parts, "hidden")
        settings["invented_later"] = settings.pop("hidden")

    settings = saved.read(rewritten(saved.to_bytes(work), "parts.json", change)).settings
    assert (settings.method, settings.hidden) == ("mlp", DEFAULTS["hidden"])


@pytest.mark.parametrize(
    ("key", "values", "message"),
    [
        ("hidden", {"hidden": 10**6}, "hidden must be a whole number from 1 to"),
        ("hidden", {"method": 3}, "method is of the wrong type"),
        ("offset", {"shape": [10**6, 10**6]}, "declares more bytes than the file holds"),
        ("offset", {"shape": [-1]}, "impossible shape"),
        ("offset", {"dtype": "|O"}, "not an array of numbers"),
        ("offset", {"offset": 10**30}, "damaged"),
        ("indptr", {"shape": [10**9, 10**9]}, "1,000,000,000 nodes is past the limit"),
        ("indptr", {"shape": [45, 3]}, "damaged"),
        ("values", {"values": ["a"] * 45}, "two nodes have the same id"),
        ("values", {"values": [["a"]] * 45}, "nested values"),
        ("columns", {"rows": 44}, "wrong length"),
        ("truth", {"classes": ["only"]}, "the classes are out of range"),
        ("truth", {"kept_slots": [["a", 10**12]]}, "a colour is out of range"),
        ("truth", {"truth": 10**6}, "truth is missing"),
        ("kept_step", {"kept_step": 9999}, "a step that it did not take"),
    ],
)
def test_a_changed_part_is_refused(work, key, values, message):
    file = rewritten(saved.to_bytes(work), "parts.json", lambda p: part_with(p, key).update(values))
    with pytest.raises(gcnviz.InputError, match=f"^work.gcnviz: .*{message}"):
        saved.read(file)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda r: {"probabilities": r.probabilities[1:]}, "probabilities have the wrong shape"),
        (lambda r: {"probabilities": r.probabilities * np.nan}, "not from 0 to 1"),
        (lambda r: {"weights": r.weights[::-1]}, "weights have the wrong shapes"),
        (lambda r: {"theta": replace(r.theta, targets=r.theta.targets + 9)}, "θ are out of range"),
        (lambda r: {"theta": None}, "has no θ"),
        (lambda r: {"labels": Labels(r.labels.roles * 0 + 1)}, "a label has no class"),
        (lambda r: {"graph": replace(r.graph, ids=r.graph.ids[::-1])}, "of another graph"),
        (
            lambda r: {"task": replace(r.task, adjacency=sp.triu(r.task.adjacency, format="csr"))},
            "not those of an undirected graph",
        ),
    ],
)
def test_a_run_that_contradicts_itself_is_refused(lds_run, change, message):
    with pytest.raises(gcnviz.InputError, match=message):
        reopened(Saved(lds_run.graph, lds_run.labels, runs=(replace(lds_run, **change(lds_run)),)))


def test_any_value_in_any_place_opens_or_is_refused_in_one_line(lds_run):
    data, rng = saved.to_bytes(Saved.of(lds_run), compress=False), np.random.default_rng(0)
    values = [None, -1, 0, 3, 10**20, 0.5, "x", [], [[]], [0, 0], {}, True]
    refusals = []

    def change(parts):
        part = parts[rng.integers(len(parts))]
        part[rng.choice(list(part))] = values[rng.integers(len(values))]

    for _ in range(150):
        try:
            saved.read(rewritten(data, "parts.json", change))
        except gcnviz.InputError as error:
            refusals.append(str(error))
    assert len(refusals) > 100
    assert all(text.startswith("work.gcnviz: ") and "\n" not in text for text in refusals)


def test_truncated_corrupt_and_foreign_files_are_refused(work):
    data = saved.to_bytes(work, compress=False)
    flipped = bytearray(data)
    flipped[len(data) * 3 // 4] ^= 1
    other_zip = io.BytesIO()
    np.savez(other_zip, edges=np.zeros(3))
    for bad in (b"", data[:-30], data[: len(data) // 2], bytes(flipped), other_zip.getvalue()):
        with pytest.raises(gcnviz.InputError, match="truncated, damaged or not a saved file"):
            saved.read(File("work.gcnviz", bad))


def test_a_newer_version_is_named(work):
    file = rewritten(saved.to_bytes(work), "format.json", lambda header: header.update(version=99))
    with pytest.raises(gcnviz.InputError, match="format 99 by a newer gcnviz"):
        saved.read(file)


def test_a_file_that_unpacks_past_the_limit_is_neither_read_nor_written(work, monkeypatch):
    data = saved.to_bytes(work)
    monkeypatch.setattr(limits, "BYTES", limits.Limit(len(data) + 1, "bytes unpacked"))
    for attempt in (lambda: saved.read(File("work.gcnviz", data)), lambda: saved.to_bytes(work)):
        with pytest.raises(gcnviz.InputError, match="bytes unpacked is past the limit"):
            attempt()


def test_a_source_that_is_not_in_the_catalogue_is_dropped(work):
    assert reopened(replace(work, source="../somewhere")).source is None


def test_a_failed_write_leaves_the_old_file_and_nothing_else(work, tmp_path, monkeypatch):
    path = tmp_path / "work.gcnviz"
    saved.write(path, work)
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(gcnviz.InputError, match="No space left"):
        saved.write(path, replace(work, runs=()))
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_load_gives_the_graph_with_the_saved_labels_as_its_default(work, tmp_path):
    saved.write(path := tmp_path / "work.gcnviz", work)
    graph = gcnviz.load(path)
    assert isinstance(graph, Graph) and graph.split.published_as is None
    assert gcnviz.train(graph, "lp", seed=5, progress=False).labels == work.labels
    with pytest.raises(gcnviz.InputError, match="no columns to choose from"):
        gcnviz.load(path, class_column="year")
    with pytest.raises(gcnviz.InputError, match="give only one"):
        gcnviz.load([path, path])


def test_save_and_open(lds_run, tmp_path):
    gcnviz.save(lds_run, tmp_path / "run.gcnviz")
    assert_same(gcnviz.open(str(tmp_path / "run.gcnviz")).runs, (lds_run,))
    with pytest.raises(gcnviz.InputError, match=r"must end in \.gcnviz"):
        gcnviz.save(lds_run, tmp_path / "run.zip")


def test_open_takes_any_source():
    work = gcnviz.open("karate")
    assert (work.graph.node_count, work.runs, work.source) == (34, (), "karate")
    assert work.labels == gcnviz.train(work.graph, "lp", progress=False).labels
