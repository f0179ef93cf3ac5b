"""The commands and Python examples in the README and docs/, run in the order of each page."""

import re
import shlex
import textwrap
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import gcnviz
from gcnviz.cli import main
from tests.datasets import exports

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```|(?<=\n\n)((?: {4}[^\n]*\n)+)", re.M | re.S)
# Only `gcnviz` is run, so installing and benchmarks are not. Nor are servers and clusters.
NOT_RUN = re.compile(r"^gcnviz($| serve| -[^-]| --(?!help))|--scheduler")
SHORT = {"epochs": 2, "rounds": 1, "updates": 2, "samples": 1}
SHORT_FLAGS = [f"--{name.replace('_', '-')}={value}" for name, value in SHORT.items()]
FLAGS = {"train": [*SHORT_FLAGS, "--runs=1"], "compare": [*SHORT_FLAGS, "--runs=1", "--workers=1"]}


def examples(page):
    """Each Python block as text, and each command as a list of words."""
    for _, language, fenced, indented in BLOCK.findall(page.read_text(encoding="utf-8")):
        code = textwrap.dedent(fenced or indented)
        if language == "python":
            yield code
        elif language in ("", "sh", "bash", "console"):
            for line in code.replace("\\\n", " ").splitlines():
                line = line.removeprefix("$ ").partition(" #")[0].strip()
                if re.match(r"gcnviz($| )", line) and not NOT_RUN.search(line):
                    yield shlex.split(line)[1:]


PAGES = [p for p in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))] if any(examples(p))]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A working folder with the files that the docs name."""
    rng = np.random.default_rng(0)
    words = {"graphs": ["sparse", "cuts", "walks"], "biology": ["protein", "enzyme", "genome"]}
    topics = [list(words)[row % 2] for row in range(60)]
    papers = pd.DataFrame({"id": [f"p{row}" for row in range(60)], "topic": topics})
    papers["title"] = [f"On {' '.join(rng.choice(words[t], 4))} {n}" for n, t in enumerate(topics)]
    edges = pd.DataFrame({"source": papers.id, "target": np.roll(papers.id, 2)})
    tables = {
        "nodes": papers,
        "edges": edges,
        "papers": papers.assign(references=edges.target),
        "labels": papers[["id", "topic"]][:20].rename(columns={"topic": "class"}),
    }
    for name, table in tables.items():
        table.to_csv(tmp_path / f"{name}.csv", index=False)
    (tmp_path / "savedrecs.txt").write_text(exports.wos_plain(exports.papers()), encoding="utf-8")
    (tmp_path / "scopus.csv").write_text(exports.scopus_old(exports.papers()), encoding="utf-8")
    (tmp_path / "new.ris").write_text(exports.scopus_ris(exports.papers()), encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GCNVIZ_HOME", str(tmp_path / "home"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, folder, monkeypatch):
    train = gcnviz.train
    monkeypatch.setattr(gcnviz, "train", lambda *given, **named: train(*given, **named | SHORT))
    graph = gcnviz.load("papers.csv")
    names = {
        "gcnviz": gcnviz,
        "graph": graph,
        "run": gcnviz.train(graph, labels="labels.csv"),
        "networkx_graph_or_pyg_data": nx.karate_club_graph(),
    }
    gcnviz.save(names["run"], "run.gcnviz")
    for example in examples(page):
        if isinstance(example, str):
            exec(compile(example, page.name, "exec"), names)
        else:
            assert main([*example, *FLAGS.get(example[0], [])]) == 0, shlex.join(example)


def test_every_kind_of_block_is_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "Text\n\n    gcnviz info a.csv\n\n```sh\nmake run\ngcnviz serve\n"
        "gcnviz train \\\n  cora  # why\n"
        "```\n\n- Item\n  ```python\n  x = 1\n  ```\n"
    )
    assert list(examples(page)) == [["info", "a.csv"], ["train", "cora"], "x = 1\n"]
