import doctest

import pytest

import gcnviz
from gcnviz.cli import main


def test_the_package_example_runs():
    assert doctest.testmod(gcnviz) == (0, 3)


def test_labels_by_id_may_name_new_classes(planted):
    given = {"n0": "class 0", "n1": "my own", "n2": "class 2"}
    run = gcnviz.train(planted(), "lp", labels=given)
    table = run.predictions.set_index("id")
    assert table.loc[list(given), "predicted"].to_dict() == given
    assert table["role"].value_counts().to_dict() == {"test": 87, "train": 3}
    assert (run.labels_fitted, run.labels_stopping, run.edges) == (3, 0, None)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"labels": {"nobody": "a"}}, "no node with id 'nobody'"),
        ({"method": "svm"}, "method must be one of lp"),
        ({"epoch": 3}, "no setting 'epoch'"),
        ({"epochs": 2.5}, "whole number"),
        ({"dropout": float("nan")}, "dropout must be a number from 0"),
        ({"labels_per_class": 0}, "1 or more"),
        ({"labels": {"n0": "a"}, "labels_per_class": 2}, "not both"),
    ],
)
def test_bad_arguments_name_the_cause(planted, options, message):
    with pytest.raises(gcnviz.InputError, match=message):
        gcnviz.train(planted(), **options)


def test_progress_goes_to_stderr_unless_turned_off(planted, capsys):
    gcnviz.train(planted(), epochs=5)
    assert "5/5" in capsys.readouterr().err
    gcnviz.train(planted(), epochs=5, progress=False)
    assert capsys.readouterr() == ("", "")


def test_a_setting_that_the_method_does_not_read_is_noted(planted, capsys):
    note = "The setting epochs does not apply to Label propagation, so it had no effect."
    with pytest.warns(UserWarning, match=note):
        run = gcnviz.train(planted(), "lp", epochs=5, mu=1, progress=False)
    assert run.notes == (note,)
    for words in (["train", "--method"], ["compare", "--runs", "1", "--methods"]):
        assert main([*words, "lp", "karate", "--epochs", "5", "--seed", "1"]) == 0
        errors = capsys.readouterr().err
        assert note in errors and errors.count("does not apply") == 1
