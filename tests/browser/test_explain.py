import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import gcnviz
from gcnviz.analysis import errors
from gcnviz.analysis.explain.network import contributions
from gcnviz.analysis.explain.paths import paths_to_labels
from gcnviz.analysis.suggest import suggest
from gcnviz.core.graph import edge_list
from gcnviz.core.labels import adding
from tests.browser.explore import choose, expect_label_totals, keyed, press, select, wait_for_result
from tests.serving import serving


@pytest.fixture(scope="module")
def run():
    """What the dashboard opens on."""
    return gcnviz.train(gcnviz.load("cora"), progress=False)


def rows(page, name):
    return page.locator(f".gcnviz-bars.{name} > *")


def expect_painted(view, expression, expected):
    """Waits until an expression of the view's paint has this value."""
    view.page.wait_for_function(
        f"([root, expected]) => JSON.stringify(root.view.scene.paint.{expression}) === expected",
        arg=[view.element_handle(), str(expected).replace(" ", "")],
    )


def expect_rings(view, nodes):
    expect_painted(view, "ringed.reduce((all, node) => [...all, node], [])", list(map(int, nodes)))


def test_why_this_class(visit, run):
    page, graph = visit(), run.graph
    view = wait_for_result(page)
    node = int(run.labels.test[graph.degrees[run.labels.test].argmax()])
    first, second = np.argsort(-run.probabilities[node])[:2]
    view.get_by_placeholder("Find a node").fill(graph.ids[node])
    page.keyboard.press("Enter")

    panel = keyed(page, "explanation")
    expect(panel).to_contain_text(f"True class: {graph.classes[graph.truth[node]]}")
    expect(panel).to_contain_text(f"held out for testing · degree {graph.degrees[node]}")
    expect(rows(page, "probabilities").first).to_contain_text(
        f"{run.probabilities[node, first]:.1%}"
    )
    expect(keyed(page, "probabilities").locator(".scatterlayer .trace").first).to_be_attached()
    parts = contributions(run, node, first)
    expect(panel).to_contain_text(f"Why {graph.classes[first]}? logit {parts.logit:+.2f}")
    expect(rows(page, "features").first).to_contain_text(f"Feature {parts.by_feature.argmax()}")
    expect(keyed(page, "surroundings").frame_locator("iframe").locator("canvas")).to_be_visible()
    paths = paths_to_labels(run.task, node, 4)
    hops = [len(path) - 1 for path in reversed(paths)]
    expect_painted(view, "overlays.map((each) => each.edges.length / 2)", hops)

    rows(page, "probabilities").nth(1).press("Enter")
    expect(panel).to_contain_text(f"Why {graph.classes[second]}?")
    rows(page, "nearest").first.click()
    expect(panel).to_contain_text("train label")
    expect_painted(view, "selected", paths[0][-1])
    choose(page, "method", "LP")
    expect(rows(page, "labels").first).to_contain_text("This node")


def test_confusion_cells_select_their_nodes_and_the_hidden_layer_moves_them(visit, run):
    page = visit()
    view = wait_for_result(page)
    choose(page, "tab", "Errors")
    expect(keyed(page, "curves")).to_have_count(0)
    by_hops = keyed(page, "accuracy-by-hops").locator(".bartext")
    expect(by_hops).to_have_count(len(errors.accuracy_by_hops(run)))

    wrong = run.scores.confusion[:, :-1] * (1 - np.eye(7, dtype=int))
    true, predicted = np.unravel_index(wrong.argmax(), wrong.shape)
    name = f"{run.graph.classes[true]}, predicted {run.graph.classes[predicted]}"
    page.get_by_role("button", name=f"{name}: {wrong.max()} nodes").click()
    lit = "emphasis?.reduce((all, on, node) => (on ? [...all, node] : all), []) ?? null"
    expect_painted(view, lit, errors.confused_nodes(run, true, predicted).tolist())
    press(page, "clear-highlight")
    expect_painted(view, lit, "null")

    place = "String(root.view.screenPosition(0))"
    before = view.evaluate(f"(root) => {place}")
    keyed(page, "by-hidden-layer").get_by_text("Hidden layer").click()
    page.wait_for_function(f"([root, old]) => {place} !== old", arg=[view.element_handle(), before])
    expect(page.get_by_text("Laying out")).to_have_count(0)


def test_what_to_label_next_and_what_it_flips(visit, run):
    page, graph = visit(), run.graph
    view = wait_for_result(page)
    spare = np.setdiff1d(np.arange(graph.node_count), run.labels.validation)
    nodes = suggest(
        graph, run.labels.train, 5, 0, probabilities=run.probabilities, candidates=spare
    )
    press(page, "suggest")
    expect(rows(page, "suggested")).to_have_text([f"Node {each}" for each in graph.ids[nodes]])
    expect_rings(view, nodes)

    press(page, "accept")
    expect_label_totals(page, 145, 500)
    wait_for_result(page, fitted=145)
    expect(rows(page, "suggested")).to_have_count(5)
    expect(keyed(page, "suggestions")).not_to_contain_text(re.compile(rf"{graph.ids[nodes[0]]}\b"))

    after = gcnviz.train(graph, labels=adding(graph, run.labels, nodes), progress=False)
    flipped = errors.flipped(run, after)
    press(page, "suggest-close")
    expect_rings(view, flipped)
    keyed(page, "ring-flips").get_by_text(f"{len(flipped)} predictions flipped").click()
    expect_rings(view, [])
    choose(page, "table", "Table")
    page.get_by_placeholder("Search any column").fill(graph.ids[7])
    expect_rings(view, [node for node, name in enumerate(graph.ids) if graph.ids[7] in name])


def test_suggestions_are_stepped_through_where_the_user_supplies_the_class(
    visit, planted, tmp_path
):
    graph, (sources, targets, _) = planted(), edge_list(planted().adjacency)
    words = [f"<u>word {index}</u>" for index in range(graph.feature_count)]
    nodes = pd.DataFrame(graph.features.toarray(), columns=words)
    nodes.insert(0, "id", graph.ids)
    nodes.insert(1, "title", [f"<b>Paper</b> *{each}*" for each in graph.ids])
    nodes.to_csv(tmp_path / "nodes.csv", index=False)
    edges = pd.DataFrame({"source": graph.ids[sources], "target": graph.ids[targets]})
    edges.to_csv(tmp_path / "edges.csv", index=False)

    files = tmp_path / "nodes.csv", tmp_path / "edges.csv"
    with serving(tmp_path, *files, "--node-column=title=name") as address:
        page = visit(address=address)
        card = keyed(page, "suggestions")

        def answer(kind):
            """That control of the node in the heading, which arrives a moment before it."""
            asked = re.search(r"\*n(\d+)\*", card.locator("h3").inner_text())[1]
            return keyed(page, f"answer-{kind}-{asked}")

        press(page, "suggest")
        for left, name in ((5, "<i>one</i>"), (4, "two")):
            expect(card).to_contain_text(re.compile(rf"<b>Paper</b> \*n\d+\*Which class\? {left} "))
            answer("typed").get_by_role("combobox").fill(name)
            page.get_by_role("option", name=f"Add: {name}").click()
        expect(card).to_contain_text("3 to go")
        answer("skip").get_by_role("button").click()
        expect(card).to_contain_text("2 to go")
        expect(answer("2")).to_contain_text("two")
        page.keyboard.press("2")
        expect(card).to_contain_text("1 to go")
        expect(keyed(page, "label-counts")).to_contain_text("two2")
        select(page, "suggest-kind", "More like two")
        expect(card).to_contain_text("5 to go")
        wait_for_result(page, fitted=3)

        panel = keyed(page, "explanation")
        expect(panel.locator("h3").first).to_have_text(card.locator("h3").inner_text())
        expect(rows(page, "features").first).to_contain_text("<u>word ")
        expect(panel).to_contain_text("<i>one</i>")
        expect(panel.locator("b, u")).to_have_count(0)
        page.close()
