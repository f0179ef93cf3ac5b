import csv
import json
import os
import subprocess
import sys

import pytest

import gcnviz
from gcnviz.cli import main

SHORT_LDS = ("--method=lds", "--rounds=1", "--updates=2", "--samples=2")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def train(capsys):
    def output(*words):
        assert main(["train", *words]) == 0
        return capsys.readouterr()

    return output


def table(path):
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def test_json_is_one_object_of_a_fixed_shape(train):
    report = json.loads(train("karate", *SHORT_LDS, "--seed=4", "--runs=2", "--json").out)
    assert list(report) == ["method", "device", "test_accuracy", "macro_f1", "runs"]
    first, second = report["runs"]
    keys = ["seed", "test_accuracy", "macro_f1", "auc", "majority_accuracy", "majority_macro_f1"]
    keys += ["by_class", "labels_fitted", "labels_stopping", "steps", "seconds", "notes"]
    assert (list(first), first["seed"], second["seed"], first["steps"]) == (keys, 4, 5, 2)
    assert report["test_accuracy"] == (first["test_accuracy"] + second["test_accuracy"]) / 2


def test_lds_is_judged_and_damage_is_counted(train):
    out, err = train("karate", *SHORT_LDS, "--edges-kept=0.5")
    assert "GCN, same labels" in out and "Majority class" in out
    assert "39 of the 78 edges" in err


def test_a_benchmark_on_other_labels_is_not_comparable(train):
    assert "not comparable" in train("citeseer", "--method=lp", "--labels-per-class=3").err
    assert "published accuracy for this experiment is 45.3%" in train("citeseer", "--method=lp").err
    assert "comparable" not in train("karate", "--method=lp").err


def test_every_run_is_written(train, folder):
    report = json.loads(train("karate", *SHORT_LDS, "--runs=2", "--out=a/b", "--json").out)
    for row, place in zip(report["runs"], ("a/b", "a/b/seed-1"), strict=True):
        predictions = table(folder / place / "predictions.csv")
        right = [
            each["predicted"] == each["class"] for each in predictions if each["role"] == "test"
        ]
        assert list(predictions[0])[:3] == ["id", "predicted", "confidence"]
        assert sum(right) / len(right) == row["test_accuracy"]
        edges = table(folder / place / "edges.csv")
        assert list(edges[0]) == ["source", "target", "theta", "original", "kind"]
        assert sum(edge["original"] == "True" for edge in edges) == 78
        work = gcnviz.open(folder / place / "run.gcnviz")
        assert (work.runs[0].settings.seed, work.source) == (row["seed"], "karate")

    train("karate", "--method=lp", "--out=a/b")
    assert not (folder / "a/b/edges.csv").exists()


def test_ones_own_table_and_labels_give_predictions_beside_its_columns(train, folder):
    (folder / "nodes.csv").write_text("id,colour\n007,é\n7,b\nNA,b\n=1+1,é\n", encoding="utf-8")
    (folder / "edges.csv").write_text("source,target\n007,7\nNA,=1+1\n")
    (folder / "labels.csv").write_text("id,class\n007,x\n=1+1,y\n")
    files = ("nodes.csv", "edges.csv", "--class-column=", "--labels=labels.csv")
    report = json.loads(train(*files, "--method=lp", "--out=out", "--json").out)
    assert report["test_accuracy"] is None
    rows = table(folder / "out/predictions.csv")
    assert [[row[name] for name in ("id", "answer", "origin", "colour")] for row in rows] == [
        ["007", "x", "given", "é"],
        ["7", "x", "predicted", "b"],
        ["NA", "y", "predicted", "b"],
        ["'=1+1", "y", "given", "é"],
    ]


def test_a_saved_file_brings_its_labels_and_settings_unless_flags_override(train):
    train("karate", "--method=gcn", "--epochs=3", "--seed=7", "--labels-per-class=1", "--out=one")

    def row(*flags):
        (only,) = json.loads(train("one/run.gcnviz", "--json", *flags).out)["runs"]
        return only["seed"], only["steps"], only["labels_fitted"]

    assert row() == (7, 3, 2)
    assert row("--epochs=2", "--labels-per-class=3") == (7, 2, 6)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("karate --out=mine.csv", "mine.csv: results cannot be written to this folder (it is a"),
        ("karate --out=mine.csv/below", "results cannot be written"),
        ("karate --out=.", "edges.csv: results would overwrite this file"),
        ("old/run.gcnviz --out=old", "run.gcnviz: results would overwrite this file"),
        ("karate --labels=absent.csv", "absent.csv"),
        ("karate --labels=mine.csv", "mine.csv, row 2: 'nobody'"),
        ("karate --labels=mine.csv --labels-per-class=2", "not allowed with"),
        ("karate --labels-per-class=0", "1 or more"),
        ("karate --validation=99", "validation must be from 0 to"),
        ("karate --edges-kept=nan", "edges_kept must be a number from 0 to 1"),
        ("karate --seed=2147483647 --runs=2", "seed must be"),
        ("karate --method=svm", "invalid choice"),
        ("karate --node-column=title", "a column's name, = and a role"),
        ("edges.csv", "No node is labelled"),
        ("cut.gcnviz", "cut.gcnviz: this is truncated"),
        ("absent.gcnviz", "absent.gcnviz: no such file"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_bad_input_gets_one_line_before_any_training(folder, capsys, words, cause):
    (folder / "mine.csv").write_text("id,class\nnobody,b\n")
    (folder / "edges.csv").write_text("source,target\na,b\n")
    (folder / "old").mkdir()
    gcnviz.save(gcnviz.train(gcnviz.load("karate"), "lp", progress=False), "old/run.gcnviz")
    (folder / "cut.gcnviz").write_bytes((folder / "old/run.gcnviz").read_bytes()[:-100])
    assert main(["train", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n"), "\r" in err) == ("", 1, False)
    assert cause in err
    assert (folder / "edges.csv").read_text() == "source,target\na,b\n"


def test_help_needs_no_torch_and_survives_an_ascii_terminal():
    script = (
        "import sys; from gcnviz.cli import main; sys.modules['torch'] = None; "
        "main(['train', '--help'])"
    )
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\u03b8" in done.stdout
