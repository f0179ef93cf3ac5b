import json

import numpy as np
import pytest

import gcnviz
from gcnviz.cli import main


def test_both_kinds_of_suggestion_are_the_same_from_the_command_and_from_python(capsys):
    run = gcnviz.train(gcnviz.load("cora"), "lp", progress=False)
    labelled = run.graph.ids[np.union1d(run.labels.train, run.labels.validation)]
    for like in (None, "theory"):
        words = ["--like", like] if like else []
        assert main(["suggest", "cora", "--method", "lp", "--count", "8", "--json", *words]) == 0
        ids = [each["id"] for each in json.loads(capsys.readouterr().out)["suggestions"]]
        table = gcnviz.suggest(run, 8, like=like)
        assert ids == table["id"].tolist() and len(set(ids) - set(labelled)) == 8
    others = run.predictions[~run.predictions["id"].isin(labelled)]
    assert table["p(Theory)"].tolist() == others["p(Theory)"].nlargest(8).tolist()


def test_one_labelled_class_is_enough_to_find_more_of_it(planted):
    graph = planted(300)
    run = gcnviz.train(graph, labels={"n1": "class 1", "n4": "class 1"}, epochs=2, progress=False)
    found = graph.positions_of(gcnviz.suggest(run, like="class 1")["id"])
    assert (graph.truth[found] == 1).all()
    for wrong in ({"like": "class 0"}, {"count": 0}, {"count": "3"}, {"seed": -1}):
        with pytest.raises(gcnviz.InputError):
            gcnviz.suggest(run, **wrong)
