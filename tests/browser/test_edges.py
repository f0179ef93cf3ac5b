import re

import numpy as np
from playwright.sync_api import expect

import gcnviz
from gcnviz.experiments.verdict import judge
from tests.browser import canvas
from tests.browser.explore import choose, keyed, press, wait_for_result

SHORT = {"rounds": 2, "updates": 6}
LINK = "/?graph=karate&method=lds&rounds=2&updates=6"


def open_edges(visit, link=LINK, **options):
    page = visit(link, **options)
    canvas.find_view(page, "explore")
    page.get_by_role("link", name="Learned edges").click()
    canvas.find_view(page, "starting")
    return page


def learn(page):
    press(page, "start")
    expect(keyed(page, "verdict")).to_contain_text("Majority class")


def nudge(page, key, press_key):
    keyed(page, key).get_by_role("slider").press(press_key)


def expect_in_legend(view, name, count):
    expect(view.locator(".legend")).to_contain_text(re.compile(rf"{name}\s*{count}(?![\d,])"))


def test_compares_the_graphs_under_one_camera_with_the_verdict_that_python_gives(visit):
    run = gcnviz.train(gcnviz.load("karate"), "lds", progress=False, **SHORT)
    page = open_edges(visit)
    learn(page)
    expect(keyed(page, "verdict")).to_contain_text(judge(run).headline)
    original, learned = canvas.find_view(page, "original"), canvas.find_view(page, "learned")
    before = canvas.camera(learned)
    original.get_by_role("button", name="Zoom in").click()
    assert canvas.camera(original) == canvas.camera(learned) != before
    original.get_by_role("button", name="Fit the graph").click()

    nudge(page, "edges-threshold", "Home")
    new = run.theta.values[~run.theta.given]
    expect_in_legend(learned, "Added", np.count_nonzero(new >= 1e-4))
    choose(page, "edges-view", "Difference")
    difference = canvas.find_view(page, "difference")
    assert canvas.legend(difference)["Kept"] + canvas.legend(difference)["Weakened"] == 78

    canvas.click_node(difference, 33)
    expect(keyed(page, "node-view")).to_contain_text("17 given")
    expect(keyed(page, "node-view").frame_locator("iframe").locator("canvas")).to_be_visible()
    keyed(page, "edges-listed").get_by_text("Kept").click()
    expect(keyed(page, "edge-list").get_by_role("grid", include_hidden=True)).to_contain_text(
        "same"
    )
    keyed(page, "edge-list").get_by_test_id("stDataFrame").click(position={"x": 18, "y": 50})
    expect_in_legend(difference, "Chosen in the table", 1)

    nudge(page, "edges-step", "Home")
    expect_in_legend(difference, "Added", 0)
    expect_in_legend(difference, "Kept", 78)
    page.reload()
    expect_in_legend(canvas.find_view(page, "difference"), "Kept", 78)
    difference.get_by_role("application").press("Escape")
    expect(keyed(page, "node-view")).to_have_count(0)

    page.get_by_role("link", name="Explore").click()
    wait_for_result(page, "LDS")
    expect(keyed(page, "verdict")).to_contain_text(judge(run).headline)


def test_damage_is_counted_and_searched_for_and_the_edges_can_be_sampled_and_checked(visit):
    small = {"viewport": {"width": 1024, "height": 768}, "color_scheme": "dark"}
    page = open_edges(visit, f"{LINK}&edges_added=0.5", **small)
    nudge(page, "edges_kept", "ArrowLeft")
    expect(keyed(page, "edges_kept")).to_contain_text("74 of 78 edges kept")
    expect_in_legend(canvas.find_view(page, "starting"), "Deleted", 4)
    learn(page)
    expect(keyed(page, "original-pane")).to_contain_text("113 edges")

    choose(page, "edges-view", "Statistics")
    expect(keyed(page, "finding-deleted")).to_contain_text("4 deleted among 448 pairs")
    expect(keyed(page, "finding-random")).to_contain_text("39 random among 113")
    expect(keyed(page, "mean-theta")).to_contain_text("Deleted edges")
    expect(page.locator(".js-plotly-plot")).to_have_count(7)

    choose(page, "edges-view", "Sample")
    sample = canvas.find_view(page, "sample")
    canvas.find_view(page, "variation")
    first, paints = canvas.pixels(sample), canvas.paint_count(sample)
    press(page, "draw")
    expect(keyed(page, "sample-pane")).to_contain_text("Sample 2")
    canvas.wait_for_paint(sample, paints)
    assert not np.array_equal(first, canvas.pixels(sample))

    choose(page, "edges-view", "Check these edges")
    expect(keyed(page, "check-labels")).to_contain_text("fitted labels")
    press(page, "rerun")
    expect(keyed(page, "check-seeds")).to_contain_text("Shuffled labels")
    expect(canvas.find_view(page, "checked").locator(".legend")).to_contain_text("This run only")
