"""Each figure against scikit-learn's, and what is said of results that mislead."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

import gcnviz
from gcnviz.analysis.explain import network
from gcnviz.cli import main
from gcnviz.core.graph import UNKNOWN, undirected
from gcnviz.core.labels import pick
from gcnviz.core.scores import Scores
from gcnviz.core.settings import Settings
from gcnviz.experiments.cautions import cautions_of
from gcnviz.experiments.cross_validation import cross_validate
from gcnviz.experiments.report import answer
from gcnviz.experiments.results import Results
from gcnviz.experiments.running import sweeping
from gcnviz.experiments.sweep import Contender, Sweep
from gcnviz.projects.project import Project
from gcnviz.ui.compare.sweeps import budgets_for
from tests.ui.pages import settled, text_of


@pytest.mark.parametrize("count", [2, 5])
def test_the_figures_are_scikit_learns(count):
    rng = np.random.default_rng(count)
    truth, shares = rng.integers(count, size=200), rng.integers(1, 4, (200, count)).astype(float)
    shares /= shares.sum(axis=1, keepdims=True)
    predicted = np.where(np.arange(200) < 9, UNKNOWN, shares.argmax(axis=1))
    scores = Scores.of(tuple("abcde"[:count]), truth, predicted, shares)
    expected = metrics.precision_recall_fscore_support(truth, predicted, labels=range(count))
    np.testing.assert_allclose(scores.by_class[["precision", "recall", "f1", "nodes"]].T, expected)
    assert scores.macro_f1 == pytest.approx(expected[2].mean())
    assert scores.majority.accuracy == np.bincount(truth).max() / 200
    auc = metrics.roc_auc_score(truth, shares[:, 1]) if count == 2 else None
    assert scores.auc == (auc and pytest.approx(auc))


def test_logistic_regression_is_scikit_learns_and_its_parts_add_up(planted):
    graph = planted()
    run = gcnviz.train(graph, "logistic", labels=pick(graph, [*range(20), 21, 24]), progress=False)
    rows = graph.features.toarray()
    rows /= np.linalg.norm(rows, axis=1).mean()
    train = run.labels.train
    model = LogisticRegression(class_weight="balanced", tol=1e-8).fit(
        rows[train], graph.truth[train]
    )
    np.testing.assert_allclose(run.probabilities, model.predict_proba(rows), atol=2e-3)
    parts = network.contributions(run, 50, 1)
    assert parts.constant == pytest.approx(run.weights[0][-1, 1], abs=1e-5) != 0


@pytest.fixture
def review(planted):
    """One paper in twenty is relevant, and nothing in the graph tells which."""
    graph = planted(400)
    truth = (np.random.default_rng(0).permutation(400) < 20).astype(np.int64)
    graph = replace(graph, classes=("other", "relevant"), truth=truth)
    return graph, pick(graph, [*np.flatnonzero(truth)[:2], *np.flatnonzero(truth == 0)[:48]])


def test_finding_nothing_is_not_reported_as_a_high_accuracy(review):
    graph, labels = review
    run = gcnviz.train(graph, "lp", labels=labels, progress=False)
    assert run.test_accuracy > 0.9 and run.scores.headline[0] == "macro F1"
    notes = " ".join(run.notes)
    assert "'relevant' is never predicted" in notes and "always answering 'other'" in notes
    app = settled(Project(graph, labels, settings=Settings("lp")), "explore")
    assert app.metric[0].label == "Label propagation: test macro F1"
    assert "is never predicted" in text_of(app)
    *_, estimate = cross_validate(graph, labels, Settings("lp"))
    assert estimate.scores.by_class["recall"].tolist()[1] == 0 and estimate.scores.cautions()


def test_with_no_truth_a_class_that_is_never_predicted_is_still_named(review):
    graph, labels = review
    graph = replace(graph, truth=np.where(labels.roles == 1, graph.truth, UNKNOWN))
    run = gcnviz.train(graph, "gcn", progress=False)
    assert (
        run.scores is None and "No unlabelled node is predicted to be 'relevant'" in run.notes[-1]
    )


def test_the_commands_judge_skewed_classes_by_macro_f1(review, tmp_path, capsys):
    gcnviz.save(
        gcnviz.train(review[0], "lp", labels=review[1], progress=False),
        file := tmp_path / "r.gcnviz",
    )
    assert main(["train", str(file), "--json"]) == 0
    (run,) = json.loads(capsys.readouterr().out)["runs"]
    assert run["majority_accuracy"] == 332 / 350 and run["by_class"][1]["recall"] == 0
    words = ["compare", str(file), "--methods", "lp,logistic", "--runs", "3", "--workers", "1"]
    assert main([*words, "--json"]) == 0
    first, second = json.loads(capsys.readouterr().out)["rows"]
    assert (first["macro_f1"], first["auc"]) == pytest.approx((run["macro_f1"], run["auc"]))
    assert second["difference"]["mean"] == pytest.approx(second["macro_f1"] - first["macro_f1"])
    assert main(words) == 0
    text = capsys.readouterr().out
    assert "No method clearly beats always answering" in text and "is best" not in text


def test_a_graph_that_hurts_is_said_to_and_lds_plus_is_offered(planted):
    graph = planted(300)
    sound = gcnviz.train(graph, progress=False)
    assert cautions_of(sound).lines == ()
    noisy = replace(
        graph, adjacency=undirected(*np.random.default_rng(0).integers(300, size=(2, 1500)), 300)
    )
    project = Project(noisy, sound.labels)
    app = settled(project, "explore")
    assert "no better than logistic regression" in text_of(app) and "The graph hurts" in text_of(
        app
    )
    app.button("try-plus").click().run()
    settled(project, "explore")
    assert project.run.settings.method == "lds-plus"


def test_no_verdict_is_given_when_every_rare_node_is_a_label(review):
    graph, _ = review
    rare = min(graph.class_counts().values())
    assert max(budgets_for(graph)) <= rare / 2
    methods = Contender("lp"), Contender("logistic")
    results = Results(Sweep(graph, methods, labels_per_class=(rare,), runs=3))
    list(sweeping(results))
    rows = results.rows(results.sweep.conditions[0])
    assert answer(rows).headline == "Only one class is left to test on"
