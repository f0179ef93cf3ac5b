import csv
from dataclasses import replace

import numpy as np
import pytest
from playwright.sync_api import expect

import gcnviz
from gcnviz.drawing.figures.drawing import Drawing
from gcnviz.drawing.figures.standalone import standalone_html
from gcnviz.drawing.layout import layout
from tests.browser.explore import downloading, wait_for_result

MARKUP = '</script><img src="x" onerror="document.title = 1"> <a href="x">link</a>'


@pytest.fixture
def offline(browser):
    """A page with no network, and the requests and errors that it has made."""
    context, events = browser.new_context(offline=True), []
    page = context.new_page()
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", lambda error: events.append(str(error)))
    page.on("console", lambda message: events.append(message.text))
    yield page, events
    context.close()


def test_the_stand_alone_page_opens_offline_and_shows_text_as_text(offline, planted, tmp_path):
    graph = planted(30)
    titles = np.array([MARKUP, *graph.ids[1:]], dtype=object)
    graph = replace(graph, name=MARKUP, titles=titles, classes=(MARKUP, "b", "c"))
    run = gcnviz.train(graph, "lp", progress=False)
    path = tmp_path / "graph.html"
    path.write_text(standalone_html(Drawing(graph, run.labels, layout(graph), run)), "utf-8")
    page, events = offline
    page.goto(path.as_uri())
    expect(page.locator("body")).to_have_attribute("data-ready", "true")
    expect(page.get_by_role("listitem").first).to_contain_text(MARKUP)

    page.get_by_role("searchbox").fill("n0")
    page.get_by_role("searchbox").press("Enter")
    expect(page.locator("#found")).to_contain_text("Id: n0")
    page.locator("canvas").hover()  # The search has centred the node.
    expect(page.locator(".vis-tooltip")).to_contain_text(MARKUP)
    assert (page.locator("img, a").count(), page.title()) == (0, MARKUP)
    assert events == [path.as_uri()]


def test_the_menu_downloads_the_result_on_screen(visit, tmp_path):
    page = visit("/?graph=karate")
    wait_for_result(page)
    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    menu = page.get_by_test_id("stPopoverBody")
    expect(menu).to_contain_text("gcnviz train karate --method gcn")

    def download(name):
        with downloading(page) as event:
            menu.get_by_role("button", name=name, exact=True).click()
        event.value.save_as(path := tmp_path / event.value.suggested_filename)
        return path

    run = gcnviz.open(download("Saved file")).runs[-1]
    rows = list(csv.DictReader(download("Predictions").read_text().splitlines()))
    assert [row["predicted"] for row in rows] == run.predictions["predicted"].tolist()
    assert gcnviz.load(download("GEXF")).edge_count == 78
