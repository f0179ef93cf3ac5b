"""Each feature in Chromium, from the click until its result is on screen."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

import gcnviz
from benchmarks.common import seconds
from benchmarks.speed.python import SHORT_LDS
from gcnviz.core.labels import default_labels
from gcnviz.projects.project import Project
from tests.browser import canvas
from tests.browser.explore import choose, enter, keyed, press, select
from tests.serving import browser_path, serving

PATIENCE_MS = 600_000


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path(), args=["--disable-gpu"])


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def visitor(browser: Browser) -> Iterator[Page]:
    """With no cookie, and nothing in the browser's cache."""
    with browser.new_context(viewport={"width": 1440, "height": 900}) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def shown(page: Page, selector: str, text: str = "") -> None:
    """Like Playwright's own waits, but checked on every frame rather than at growing intervals."""
    page.wait_for_function(
        """([selector, text]) => [...document.querySelectorAll(selector)]
            .some(each => each.textContent.includes(text))""",
        arg=[selector, text],
    )


def drawn(page: Page, key: str) -> None:
    """Until the view with this key has drawn its nodes in colour."""
    page.locator(f'.view[data-key="{key}"]').element_handle().evaluate(
        """root => new Promise(resolve => {
            const check = () => root.dataset.paints > 0 ? resolve() : requestAnimationFrame(check);
            check();
        })"""
    )


def trained(page: Page, method: str) -> None:
    shown(page, ".st-key-score", f"{method}:")
    # All at once, since a page that is being redrawn still has the last run's Replay.
    page.wait_for_function(
        """document.querySelector("[data-test-script-state=notRunning] .st-key-play")
            && !document.body.textContent.includes("Out of date")"""
    )


def time_browser(browser: Browser, source: str) -> dict[str, float]:
    graph, times = gcnviz.load(source), {}
    hub, small = graph.degrees.argmax(), not Project(graph, default_labels(graph, 0)).is_large

    @contextmanager
    def timing(name: str) -> Iterator[None]:
        page.wait_for_timeout(1000)
        started = time.perf_counter()
        yield
        times[name] = time.perf_counter() - started

    def open_page() -> None:
        page.goto(address)
        drawn(page, "explore")

    with scratch() as home, serving(home, source) as address, visitor(browser) as page:
        times["first visit, with the layout"] = seconds(open_page)
        with timing("reload"):
            open_page()
        # Fresh labels, so that the GCN that the page opened on is not simply shown again.
        choose(page, "method", "MLP")
        shown(page, ".st-key-standing", "Press Train")
        press(page, "hubs")
        shown(page, ".st-key-undo button:enabled")
        for method, button, title in (("lp", "LP", "Label propagation"), ("gcn", "GCN", "GCN")):
            shown(page, ".st-key-train")
            with timing(method):
                choose(page, "method", button)
                if not small:
                    press(page, "train")
                trained(page, title)
        view = canvas.find_view(page, "explore")
        with timing("explain a node"):
            canvas.click_node(view, hub)
            shown(page, ".st-key-surroundings")
        view.get_by_role("application").press("Escape")
        with timing("suggest labels"):
            press(page, "suggest")
            shown(page, ".st-key-accept")
        with timing("download predictions"), page.expect_download():
            press(page, "download")
            page.get_by_role("button", name="Predictions").click()
        page.keyboard.press("Escape")

        choose(page, "method", "LDS")
        shown(page, ".st-key-learned-count")
        press(page, "settings")
        for name, value in SHORT_LDS.items():
            enter(page, f"setting-{name}", value)
            shown(page, ".st-key-changed-settings", f": {value}")
        page.keyboard.press("Escape")
        with timing("lds"):
            press(page, "train")
            trained(page, "LDS")
        shown(page, ".st-key-verdict", "Majority class")
        with timing("open Learned edges"):
            page.get_by_role("link", name="Learned edges").click()
            drawn(page, "links")
        choose(page, "edges-question", "One run in detail")
        drawn(page, "learned")
        with timing("edge statistics"):
            choose(page, "edges-view", "Statistics")
            shown(page, ".st-key-mean-theta")
        page.get_by_role("link", name="Derivation").click()
        drawn(page, "smoothness")
        if source != "karate":
            with timing("Derivation on this graph"):
                select(page, "lesson-on", "Current graph")
                shown(page, ".lesson-heading", "subgraph")
                shown(page, ".lesson-readout")
        with timing("open Data"):
            page.get_by_role("link", name="Data", exact=True).click()
            shown(page, "[data-testid=stMain]", "omophily")
        with timing("open Compare"):
            page.get_by_role("link", name="Compare").click()
            keyed(page, "compare-methods").wait_for()
    return times
