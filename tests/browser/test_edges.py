import re
from dataclasses import replace

import numpy as np
import pandas as pd
from playwright.sync_api import expect
from scipy.spatial import KDTree

import gcnviz
from gcnviz.analysis.edges.reasons import reason_for
from gcnviz.core.edges import Edges
from gcnviz.experiments.verdict import judge
from tests.browser import canvas
from tests.browser.explore import choose, downloading, keyed, press, wait_for_result

SHORT = {"rounds": 2, "updates": 6}
LINK = "/?graph=karate&method=lds&rounds=2&updates=6"


def open_edges(visit, link=LINK, **options):
    page = visit(link, **options)
    canvas.find_view(page, "explore")
    page.get_by_role("link", name="Learned edges").click()
    choose(page, "edges-question", "One run in detail")
    canvas.find_view(page, "starting")
    return page


def learn(page):
    press(page, "start")
    expect(keyed(page, "verdict")).to_contain_text("Majority class")


def nudge(page, key, press_key):
    keyed(page, key).get_by_role("slider").press(press_key)


def expect_in_legend(view, name, count):
    expect(view.locator(".legend")).to_contain_text(re.compile(rf"{name}\s*{count}(?![\d,])"))


def test_which_links_are_missing_and_what_if_i_accept_them(visit):
    cora = gcnviz.load("cora")
    scored = gcnviz.score_edges(cora)
    first = scored.model.missing[:1]
    (one,), (other,) = first.sources, first.targets
    page = visit("/edges?graph=cora")
    view, rows = (
        canvas.find_view(page, "links"),
        keyed(page, "missing-rows").get_by_role("listitem"),
    )
    expect(keyed(page, "edges-answer")).to_contain_text(scored.summary)
    reason = reason_for(scored.model, cora, one, other)
    for text in (cora.ids[one], cora.ids[other], reason.text, f"θ {first.values[0]:.3f}"):
        expect(rows.first).to_contain_text(text)
    expect(keyed(page, "doubtful-links")).to_contain_text("only its least typical")
    expect(keyed(page, "duplicate-links")).to_contain_text(f"{len(scored.model.duplicates)} pairs")

    rows.first.get_by_role("button").first.click()
    expect_in_legend(view, "To shared neighbours", 2 * len(reason.neighbours))
    assert canvas.camera(view)[2] > 2
    box, place = view.bounding_box(), canvas.node_position(view, one)
    assert 0 < place[0] - box["x"] < box["width"] and 0 < place[1] - box["y"] < box["height"]

    before = view.evaluate("root => [...root.view.network.positions]")
    rows.first.get_by_role("button", name="Accept").click()
    expect_in_legend(view, "Drawn by hand", 1)
    press(page, "missing-many")
    count = int(re.search(r"\d+", keyed(page, "missing-batch").inner_text())[0]) + 1
    press(page, "missing-batch")
    expect_in_legend(view, "Drawn by hand", count)
    added = replace(scored.model.missing[:count], values=np.ones(count, np.float32))
    edited = replace(cora, adjacency=cora.adjacency + added.adjacency(cora.node_count))
    accuracy = gcnviz.train(edited, progress=False).test_accuracy
    expect(keyed(page, "edge-effects")).to_contain_text(re.compile(f"{accuracy:.1%}.*flipped"))
    flips = int(re.search(r"(\d+) predictions", keyed(page, "edge-effects").inner_text())[1])
    page.wait_for_function(
        "([root, count]) => root.view.paint.ringed.length === count",
        arg=[view.element_handle(), flips],
    )
    canvas.wait_for_paint(view)
    assert flips and view.evaluate("root => [...root.view.network.positions]") == before


def test_which_links_are_wrong_and_edges_are_drawn_cut_undone_and_downloaded(visit):
    karate = gcnviz.load("karate")
    least = gcnviz.score_edges(karate).model.doubtful[:1]
    page = visit("/edges?graph=karate", color_scheme="dark")
    view = canvas.find_view(page, "links")
    keyed(page, "doubtful-rows").get_by_role("button", name="Reject").first.click()
    expect_in_legend(view, "Cut by hand", 1)

    canvas.choose_tool(view, "link")
    canvas.click_node(view, 16)
    canvas.click_node(view, 26)
    expect_in_legend(view, "Drawn by hand", 1)
    canvas.drag(view, 11, 25)
    expect_in_legend(view, "Drawn by hand", 2)
    canvas.choose_tool(view, "cut")
    canvas.click_edge(view, 5, 16)
    expect_in_legend(view, "Cut by hand", 2)
    canvas.click_edge(view, 6, 16)
    expect_in_legend(view, "Cut by hand", 3)
    press(page, "undo")
    expect(keyed(page, "edge-edits")).to_have_text("2 edges drawn, 2 cut.")

    page.reload()
    expect(keyed(page, "edge-edits")).to_have_text("2 edges drawn, 2 cut.")
    with downloading(page) as started:
        press(page, "repaired-csv")
    table = pd.read_csv(started.value.path(), dtype=str)
    found = Edges.between(*(karate.positions_of(table[end]) for end in ("source", "target")))
    drawn, cut = (
        Edges.between(*np.array([[16, 11], [26, 25]])),
        Edges.between(*np.array([[5], [16]])),
    )
    assert found.keys.tolist() == ((Edges.of(karate.adjacency) - least - cut) | drawn).keys.tolist()
    assert table["kind"].value_counts().to_dict() == {"own": 76, "by hand": 2}


def test_one_click_shows_a_repair_come_apart_into_classes(visit):
    scored = gcnviz.score_edges(gcnviz.load("cora"), edges_added=1)
    removed = scored.model.doubtful[scored.model.doubtful.values < 0.5]
    rightly = len(removed & scored.origins.random)
    page = visit("/edges?graph=cora")
    choose(page, "edges-question", "Watch a repair")
    expect(keyed(page, "repair-answer")).to_contain_text(f"{rightly:,} of the 5,278 random edges")
    damaged, repaired = canvas.find_view(page, "damaged"), canvas.find_view(page, "repaired")
    assert canvas.legend(damaged)["Removed wrongly"] == len(removed) - rightly
    expect(keyed(page, "repaired-pane")).to_contain_text("Repaired: GCN")

    def unmixed(view):
        points = np.reshape(view.evaluate("root => [...root.view.network.positions]"), (-1, 2))
        nearest = KDTree(points).query(points, 6)[1][:, 1:]
        return (scored.graph.truth[nearest] == scored.graph.truth[:, None]).mean()

    assert unmixed(repaired) > 0.6 > 0.4 > unmixed(damaged)
    starts_damaged = """root => {
        root.querySelector("[data-action=replay]").click();
        return [...root.view.network.positions];
    }"""
    assert repaired.evaluate(starts_damaged) == damaged.evaluate(
        "root => [...root.view.network.positions]"
    )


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
    expect(keyed(page, "edge-list").get_by_test_id("stElementToolbar")).to_be_hidden()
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
    keyed(page, "changed").get_by_text("Broke").click()
    expect(keyed(page, "clear-highlight")).to_contain_text("Wrong with LDS, right with the GCN")
    choose(page, "method", "GCN")
    expect(keyed(page, "clear-highlight")).to_have_count(0)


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
