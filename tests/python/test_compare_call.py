import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import gcnviz
from gcnviz.cli import main


@pytest.fixture(scope="module")
def karate():
    return gcnviz.load("karate")


def test_the_table_holds_the_commands_rows_and_verdicts(karate, capsys):
    command = "compare karate --methods lp,gcn --labels-per-class 1,2 --edges-kept 0.5 --runs 3"
    words = f"{command} --edges-added 0.25 --validation 6 --seed 7 --epochs 9".split()
    assert main([*words, "--json"]) == 0
    rows = pd.DataFrame(json.loads(capsys.readouterr().out)["rows"])
    assert main(words) == 0
    text = capsys.readouterr().out
    table = gcnviz.compare(
        karate,
        ["lp", "gcn"],
        labels_per_class=np.array([1, 2]),
        edges_kept=0.5,
        edges_added=[0.25],
        validation=6,
        runs=3,
        seed=7,
        epochs=9,
        progress=False,
    )
    assert capsys.readouterr() == ("", "")
    for name in ("method", "labels_per_class", "test_accuracy", "std", "macro_f1", "labels_fitted"):
        assert table[name].tolist() == rows[name].tolist()
    assert table["difference_mean"][0] == rows["difference"][0]["mean"]
    assert table["epochs"].tolist() == [9] * 4
    assert [each in text for each in table.attrs["verdicts"]] == [True, True]


def test_a_row_by_seed_is_the_run_that_train_gives(karate):
    table = gcnviz.compare(karate, "LP, gcn", labels_per_class=1, runs=2, by_seed=True, epochs=9)
    assert len(table) == 4
    for row in table.itertuples():
        run = gcnviz.train(karate, row.method, labels_per_class=1, seed=row.seed, epochs=9)
        assert (row.test_accuracy, row.macro_f1) == (run.test_accuracy, run.scores.macro_f1)


def test_an_edge_learner_is_set_beside_the_gcn_on_its_labels(planted):
    short = {"rounds": 1, "updates": 2, "samples": 1, "epochs": 5}
    table = gcnviz.compare(planted(), preset="edge-deletion", edges_kept=1, runs=1, **short)
    lds = table.set_index("method").loc["lds"]
    assert lds["same_label_difference_mean"] == pytest.approx(
        lds["test_accuracy"] - lds["same_label_gcn_test_accuracy"]
    )
    assert "Planetoid split" in table.attrs["notes"][0]


def test_a_method_that_fails_keeps_its_row_with_the_reason(karate):
    table = gcnviz.compare(karate, ["lp", "mlp"], select="random", runs=1).set_index("method")
    assert table["labels_fitted"]["lp"] == 10
    assert pd.isna(table["test_accuracy"]["mlp"]) and "no features" in table["error"]["mlp"]


def test_a_script_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import gcnviz\nprint(gcnviz.compare(gcnviz.load('karate'), 'lp', runs=30)['runs'][0])"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == "30\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"graph": "karate"}, "graph must be a graph"),
        ({"methods": ["gcn", "gat"]}, "each method must be one of lp.* not 'gat'"),
        ({"methods": []}, "methods is empty"),
        ({"methods": 3}, "each method must be one of"),
        ({"method": "gcn"}, "no setting 'method'; choose from methods"),
        ({"methods": "lp", "preset": "knn-lds"}, "not both"),
        ({"preset": ["knn-lds"]}, "preset must be one of gcn-table"),
        ({"labels_per_class": [5, 0]}, "1 or more, not 0"),
        ({"labels_per_class": 2.5}, "whole number"),
        ({"edges_kept": [25]}, "from 0 to 1"),
        ({"edges_added": [0, "half"]}, "from 0 to 2"),
        ({"select": "best"}, "random, suggested"),
        ({"validation": "some"}, "validation must be a whole number"),
        ({"runs": 0}, "runs must be a whole number"),
        ({"runs": 10**9}, "at most 100,000"),
        ({"workers": 0}, "workers must be"),
        ({"scheduler": 8786}, "address"),
        ({"by_seed": "no"}, "True or False"),
        ({"epochs": -1}, "epochs must be"),
        ({"methods": "mlp", "runs": 1}, "no run succeeded: .*features"),
    ],
)
def test_wrong_arguments_name_the_cause(karate, options, message):
    with pytest.raises(gcnviz.InputError, match=message):
        gcnviz.compare(**{"graph": karate} | options)
