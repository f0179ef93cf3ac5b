import json
import statistics

import pytest

from gcnviz.cli import main
from gcnviz.experiments import running


@pytest.fixture
def gcnviz(capsys):
    def run(command, status=0):
        assert main(command.split()) == status
        return capsys.readouterr()

    return run


def test_a_row_equals_train_with_the_same_flags(gcnviz):
    flags = "--labels-per-class 2 --edges-kept 0.5 --validation 6 --seed 7 --runs 3 --epochs 9"
    rows = json.loads(gcnviz(f"compare karate --methods lp,gcn {flags} --json").out)["rows"]
    assert [row["method"] for row in rows] == ["lp", "gcn"]
    for row in rows:
        trained = json.loads(gcnviz(f"train karate --method {row['method']} {flags} --json").out)
        scores = {str(run["seed"]): run["test_accuracy"] for run in trained["runs"]}
        assert row["by_seed"] == scores
        assert row["test_accuracy"] == trained["test_accuracy"]
        assert row["std"] == pytest.approx(statistics.stdev(scores.values()))
        assert (row["labels_per_class"], row["edges_kept"], row["runs"]) == (2, 0.5, 3)
        assert "select" not in row


def test_select_adds_a_row_for_each_way_of_choosing(gcnviz):
    command = "compare karate --methods lp --labels-per-class 1,2 --select random,suggested --json"
    rows = json.loads(gcnviz(command).out)["rows"]
    assert [(row["select"], row["labels_fitted"], row["test_nodes"]) for row in rows] == [
        (way, count, 16) for count in (2, 4) for way in ("random", "suggested")
    ]
    assert rows[1]["difference"]["from"] == "Label propagation (random)"


def test_the_table_gives_an_answer_and_names_a_failure_in_its_row(gcnviz):
    text = gcnviz("compare karate --methods lp,lds --labels-per-class 1 --runs 1 --epochs 1").out
    title, _, *rows = text.splitlines()
    assert title.startswith("With 1 label per class (Epochs: 1): Label propagation leads")
    assert [row.split()[0] for row in rows[:3]] == ["Label", "LDS", "GCN"]
    assert "needs two labels" in rows[1]


def test_ctrl_c_prints_what_finished(gcnviz, monkeypatch):
    whole = running.run_sweep

    def interrupted(results, pool):
        for _ in whole(results, pool):
            if len(results.outcomes) == 2:
                raise KeyboardInterrupt
            yield results

    monkeypatch.setattr(running, "run_sweep", interrupted)
    printed = gcnviz("compare karate --methods lp --json", status=130)
    report = json.loads(printed.out)
    assert (report["finished"], report["rows"][0]["runs"]) == (False, 2)
    assert "Stopped after 2 of 5 runs" in printed.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--methods gcn,gat", "'gat'"),
        ("--labels-per-class 5,0", "1 or more"),
        ("--edges-kept 25", "from 0 to 1"),
        ("--edges-added 0,3", "from 0 to 2"),
        ("--edges-kept half", "'half'"),
        ("--runs 1000000000", "at most 100,000"),
        ("--select best", "random, suggested"),
        ("--preset table", "gcn-table"),
        ("--methods mlp --runs 1", "no run succeeded: This graph has no features"),
    ],
)
def test_bad_input_is_one_line(gcnviz, flags, cause):
    assert cause in gcnviz(f"compare karate {flags}", status=2).err.splitlines()[-1]


def test_random_edges_are_an_axis_and_changed_settings_are_named(gcnviz):
    command = "compare karate --methods lp --edges-added 0,0.5,1 --mu 2 --runs 1"
    rows = json.loads(gcnviz(f"{command} --json").out)["rows"]
    assert [(row["edges_added"], row["settings"]) for row in rows] == [
        (share, {"mu": 2}) for share in (0, 0.5, 1)
    ]
    alone = json.loads(gcnviz("train karate --method lp --edges-added 1 --mu 2 --json").out)
    assert rows[2]["test_accuracy"] == alone["test_accuracy"] != rows[0]["test_accuracy"]
    assert "50% random edges added (Smoothness μ: 2.0)" in gcnviz(command).out
