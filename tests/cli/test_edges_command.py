import json

import pandas as pd
import pytest

from gcnviz.cli import main


def test_it_prints_the_noise_and_both_lists_with_reasons(capsys):
    assert main(["edges", "karate", "--top", "2"]) == 0
    printed = capsys.readouterr().out
    assert printed.startswith("An estimated 0% of the 78 edges")
    assert printed.index("Missing links") < printed.index("Doubtful links")
    assert printed.count("They share") == 4


def test_json_and_the_file_agree(capsys, tmp_path):
    words = ["edges", "karate", "--edges-added", "0.5", "--seed", "3", "--json"]
    for _ in range(2):  # An earlier table may be replaced.
        assert main([*words, "--out", str(tmp_path / "pairs.csv")]) == 0
        report = json.loads(capsys.readouterr().out)
    table = pd.read_csv(tmp_path / "pairs.csv", dtype={"source": str, "target": str})
    assert list(table) == ["source", "target", "given", "theta", "score"]
    assert table["given"].sum() == 78 + 39
    assert 0 <= report["noise"] <= 1
    for name, best in (("missing", table["score"][~table["given"]].idxmax()), ("doubtful", 0)):
        assert report[name][0]["source"] == table["source"][best]
        assert report[name][0]["target"] == table["target"][best]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["wine"], "no edges"),
        (["karate", "--out", "mine.csv"], "would overwrite"),
        (["karate", "--out", "absent/pairs.csv"], "folder that exists"),
    ],
)
def test_bad_requests_are_one_line(capsys, tmp_path, monkeypatch, words, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.csv").write_text("id,class\n")
    assert main(["edges", *words]) == 2
    assert message in capsys.readouterr().err
    assert (tmp_path / "mine.csv").read_text() == "id,class\n"
