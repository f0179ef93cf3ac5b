import io
import json
import sys

import pytest

from gcnviz.cli import main
from gcnviz.datasets import DERIVED_KINDS, EDGE_ROLES, NODE_ROLES


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [
        f"p{n},{'鸟' if n % 2 else 'fish'},{'ab'[n // 6]},{'Wings' if n % 2 else 'Fins'} part {n}"
        for n in range(12)
    ]
    (tmp_path / "nodes.csv").write_text("\n".join(["id,topic,shelf,title", *rows]), "utf-8")
    (tmp_path / "edges.csv").write_text("source,target,cost\np0,p2,0\np1,p3,2\np1,zz,1\n")


@pytest.fixture
def info(capsys):
    def facts(*words):
        assert main(["info", *words, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return facts


def test_json_is_one_object_of_a_fixed_shape(info):
    facts = info("karate")
    assert list(facts) == ["nodes", "edges", "features", "classes", "notes"]
    assert list(facts.values())[:4] == [34, 78, 0, {"Mr. Hi": 17, "Officer": 17}]


def test_flags_override_what_the_loader_would_choose(info):
    def facts(*flags):
        return info("nodes.csv", "edges.csv", *flags)

    assert facts("--class-column", "shelf")["classes"] == {"a": 6, "b": 6}
    assert facts("--node-column=title=ignore", "--node-column=shelf=ignore")["features"] == 0
    assert (facts()["edges"], facts("--edge-column", "cost=weight")["edges"]) == (2, 1)
    assert (facts("--add-absent-nodes")["nodes"], facts("--no-add-absent-nodes")["nodes"]) == (
        13,
        12,
    )
    added, plain = (facts(f"--derived-edges={kinds}") for kinds in ("text-neighbours", "none"))
    assert len(added["notes"]) and added["notes"] != plain["notes"]
    assert "text neighbours" in " ".join(added["notes"])


def test_the_help_names_every_role_and_kind_of_derived_edge(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "300")
    with pytest.raises(SystemExit):
        main(["info", "--help"])
    text = capsys.readouterr().out
    for word in (*NODE_ROLES, *EDGE_ROLES, *DERIVED_KINDS):
        assert word.replace(" ", "-") in text


def test_names_that_the_terminal_cannot_show_are_escaped(monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), encoding="cp1252", write_through=True)
    monkeypatch.setattr(sys, "stdout", terminal)
    assert main(["info", "nodes.csv"]) == 0
    assert rb"6  \u9e1f" in terminal.buffer.getvalue()


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("absent.csv", "absent.csv: no such file"),
        ("nodes.csv --class-column=nope", "there is no column 'nope'"),
        ("nodes.csv --node-column=shelf=nope", "'nope' is not a role"),
        ("nodes.csv --derived-edges=nope", "'nope'"),
    ],
)
def test_bad_input_gets_one_line(capsys, words, cause):
    assert main(["info", *words.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1) and cause in err
