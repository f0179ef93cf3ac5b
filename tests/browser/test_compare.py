"""Which method is better?"""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import gcnviz
from tests.browser.canvas import find_view
from tests.browser.conftest import PATIENCE_MS
from tests.browser.explore import downloading
from tests.serving import serving


@pytest.fixture(scope="module")
def karate(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("compare"), "karate") as address:
        yield address


@pytest.fixture
def page(visit, karate):
    page = visit("/", karate)
    page.get_by_role("link", name="Compare").click()
    return page


def download(page):
    with downloading(page) as started:
        page.locator(".st-key-sweep-csv button:visible").click()
    return pd.read_csv(started.value.path())


def button(page, name):
    return page.get_by_role("button", name=name)


def test_the_page_opens_on_an_answer_that_single_runs_bear_out(page):
    expect(page.get_by_text("Finished 20 of 20 runs")).to_be_visible(timeout=5 * PATIENCE_MS)
    runs = download(page).set_index(["labels_per_class", "method", "seed"]).test_accuracy
    graph = gcnviz.load("karate")
    single = gcnviz.train(graph, "gcn", labels_per_class=1, seed=3, progress=False)
    assert runs[1, "gcn", 3] == pytest.approx(single.test_accuracy)

    means = runs.groupby(["labels_per_class", "method"]).mean()[1]
    row = page.locator(".gcnviz-sweep tr", has_text="Label propagation").first
    expect(row).to_contain_text(f"{means['lp']:.1%}")
    expect(row).to_contain_text(f"{100 * (means['lp'] - means['gcn']):+.1f} ±")
    leader = {"lp": "Label propagation", "gcn": "GCN"}[means.idxmax()]
    expect(page.locator(".gcnviz-answers b").first).to_have_text(
        re.compile(f"^{leader} (is best|leads, but within noise)")
    )
    expect(page.locator(".st-key-differences .errorbar").first).to_be_attached()


def test_stop_and_reload_keep_the_finished_runs_and_a_failure_keeps_to_its_row(page):
    page.locator(".st-key-compare-methods").get_by_text("LDS", exact=True).click()
    button(page, "Compare: 30 runs").click()
    failed = page.locator(".gcnviz-sweep tr", has_text="LDS needs two labels")
    expect(failed).to_be_visible()
    button(page, "Stop").click()
    stopped = page.get_by_text(re.compile(r"Stopped after \d+ of 30 runs"))
    count = int(stopped.inner_text().split()[2])

    page.reload()
    expect(stopped).to_contain_text(f"after {count} of")
    expect(failed).to_be_visible()
    assert len(download(page)) == count >= 3
    button(page, "Continue").click()
    expect(button(page, "Stop")).to_be_visible()
    button(page, "Stop").click()
    expect(stopped).to_be_visible()


def test_two_runs_stand_side_by_side_with_their_disagreements(page):
    page.get_by_text("Runs so far").click()
    graph = gcnviz.load("karate")
    gcn, lp = (gcnviz.train(graph, method, progress=False) for method in ("gcn", "lp"))
    page.locator(".st-key-also-lp button").click()
    table = page.locator(".gcnviz-runs")
    expect(table.locator("tr", has_text="GCN")).to_contain_text(f"{gcn.test_accuracy:.1%}")
    expect(table.locator("tr", has_text="Label prop")).to_contain_text(f"{lp.test_accuracy:.1%}")
    expect(page.locator(".st-key-overlaid-curves .scatterlayer .trace")).to_have_count(2)
    differing = (gcn.predicted != lp.predicted).sum()
    expect(page.locator(".st-key-disagreement")).to_contain_text(f"disagree on {differing} node")
    for key in ("compare-0", "compare-1"):
        expect(find_view(page, key)).to_be_visible()
