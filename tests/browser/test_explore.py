import re

import numpy as np
from playwright.sync_api import expect

import gcnviz
from gcnviz.core.labels import default_labels
from gcnviz.drawing import palette
from tests.browser import canvas
from tests.browser.explore import (
    choose,
    curve_length,
    enter,
    expect_label_totals,
    keyed,
    press,
    select,
    train_total,
    wait_for_curves_past,
    wait_for_result,
)


def test_opens_on_cora_with_the_same_gcn_as_python_gives(visit):
    page = visit()
    view = wait_for_result(page, fitted=140)
    run = gcnviz.train(gcnviz.load("cora"), progress=False)
    expect(keyed(page, "score")).to_contain_text(f"{run.test_accuracy:.1%}")
    expect(keyed(page, "score")).to_contain_text("not comparable with published figures")
    expect_label_totals(page, 140, 500)
    assert curve_length(page) == run.steps
    assert set(run.graph.classes) <= set(canvas.legend(view))

    for mode, entry in [("Errors", "Wrong"), ("Hops", "No path"), ("Confidence", "≥")]:
        choose(page, "colour-by", mode)
        expect(view.locator(".legend")).to_contain_text(entry)
    choose(page, "colour-by", "True")
    expect(view.locator(".legend")).to_contain_text("True class")
    assert run.graph.class_counts().items() <= canvas.legend(view).items()


def test_clicks_and_lassos_change_the_labels_and_retrain_under_a_still_camera(visit):
    page = visit()
    view = wait_for_result(page)
    view.get_by_role("button", name="Zoom in").click()
    camera, before = canvas.camera(view), canvas.pixels(view)
    press(page, "clear")
    expect(page.get_by_text("No node is labelled")).to_be_visible()
    expect(page.get_by_text("Out of date")).to_be_visible()

    hub = gcnviz.load("cora").degrees.argmax()
    canvas.choose_tool(view, "add")
    canvas.click_node(view, hub)
    expect_label_totals(page, 1)
    canvas.lasso(view, hub, radius=70)
    expect(keyed(page, "label-counts").locator("tfoot td").nth(1)).not_to_have_text("1")
    lassoed = train_total(page)
    wait_for_result(page, fitted=lassoed)
    assert lassoed > 20
    assert not np.array_equal(before, canvas.pixels(view))

    canvas.choose_tool(view, "remove")
    canvas.click_node(view, hub)
    expect_label_totals(page, lassoed - 1)
    canvas.lasso(view, hub, radius=90)
    expect_label_totals(page, 0)
    press(page, "undo")
    wait_for_result(page, fitted=lassoed - 1)
    assert canvas.camera(view) == camera


def test_presets_and_label_propagation_with_its_replay(visit):
    page = visit()
    wait_for_result(page)
    enter(page, "per-class", 2)
    press(page, "hubs")
    expect_label_totals(page, 14, 0)
    choose(page, "method", "LP")
    view = wait_for_result(page, "Label propagation", fitted=14)
    unreached = canvas.legend(view)["Undecided"]
    assert 0 < unreached < 300

    keyed(page, "step").get_by_role("slider").press("Home")
    expect(view.locator(".legend")).to_contain_text(f"{2708 - 14:,}")
    press(page, "play")
    expect(keyed(page, "play")).to_contain_text("Pause")
    expect(keyed(page, "play")).to_contain_text("Replay")
    expect(view.locator(".legend")).to_contain_text(re.compile(rf"Undecided\s*{unreached}"))

    press(page, "split")
    expect_label_totals(page, 140, 500)
    page.reload()
    wait_for_result(page, "Label propagation", fitted=140)


def test_lds_draws_learned_edges_as_it_trains_until_stopped(visit):
    page = visit("/?graph=cora&method=lds&rounds=20")
    view = canvas.find_view(page)
    expect(page.get_by_text("Press Train to colour the graph")).to_be_visible()
    expect(keyed(page, "score")).to_have_count(0)
    camera = canvas.camera(view)
    press(page, "train")
    expect(view.locator(".legend")).to_contain_text("Learned, θ")
    steps, drawn = curve_length(page), canvas.pixels(view)
    wait_for_curves_past(page, steps)
    canvas.wait_for_paint(view, canvas.paint_count(view))
    assert not np.array_equal(drawn, canvas.pixels(view))

    press(page, "stop")
    wait_for_result(page, "LDS", fitted=390)
    expect(page.get_by_text("Stopped early")).to_be_visible()
    learned = np.array(list(bytes.fromhex(palette.LEARNED[1:])))
    assert (np.abs(canvas.pixels(view) - learned).max(axis=2) < 70).sum() > 200
    assert canvas.camera(view) == camera


def test_switching_graph_during_training_leaves_no_mixed_result(visit):
    page = visit("/?graph=cora&method=lds&rounds=20", viewport={"width": 1024, "height": 768})
    press(page, "train")
    expect(keyed(page, "score")).to_contain_text("LDS")
    select(page, "graph", "Karate club")
    labelled = len(default_labels(gcnviz.load("karate"), 0).train)
    view = wait_for_result(page, fitted=labelled)
    expect(view.locator(".legend")).to_contain_text("Officer")
    assert canvas.legend(view).keys() == {"Mr. Hi", "Officer", "Train"}

    enter(page, "per-class", 1)
    press(page, "random")
    choose(page, "method", "LDS")
    expect(page.get_by_text("Out of date")).to_be_visible()
    press(page, "train")
    expect(page.get_by_role("alert")).to_contain_text("two")


def test_a_link_gives_another_visitor_the_same_result(visit):
    page = visit("/?graph=karate&seed=3&layers=3")
    view = wait_for_result(page)
    press(page, "settings")
    for name, value, shown in (("hidden", 8, "Hidden units: 8"), ("epochs", 50, "Epochs: 50")):
        enter(page, f"setting-{name}", value)
        expect(keyed(page, "changed-settings")).to_contain_text(shown)
    page.keyboard.press("Escape")
    canvas.choose_tool(view, "add")
    canvas.lasso(view, 33, radius=150)
    expect(page).to_have_url(re.compile("labels="))
    wait_for_result(page, fitted=train_total(page))

    other = visit("/?" + page.url.partition("?")[2], color_scheme="dark")
    wait_for_result(other, fitted=train_total(page))
    assert keyed(other, "score").inner_text() == keyed(page, "score").inner_text()
    wait_for_result(visit(), fitted=140)


def test_a_malformed_link_opens_the_defaults_with_a_notice(visit):
    page = visit("/?graph=karate&epochs=99999999")
    expect(page.get_by_text("epochs must be a whole number")).to_be_visible()
    wait_for_result(page, fitted=140)
