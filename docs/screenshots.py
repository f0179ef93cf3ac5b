"""Redraws docs/images from the real dashboard: python -m docs.screenshots"""

from pathlib import Path

from playwright.sync_api import Page

from benchmarks.speed.browser import chromium, scratch, shown, visitor
from tests.browser import canvas
from tests.browser.explore import choose, keyed, wait_for_result
from tests.serving import serving


def save(page: Page, name: str) -> None:
    page.mouse.move(700, 20)
    page.evaluate("document.activeElement.blur()")
    page.wait_for_timeout(2500)
    page.screenshot(path=Path(__file__).with_name("images") / f"{name}.png")


if __name__ == "__main__":
    with (
        scratch() as home,
        serving(home) as address,
        chromium() as browser,
        visitor(browser) as page,
    ):
        page.goto(address)
        view = wait_for_result(page)
        canvas.click_node(view, 1358)
        keyed(page, "surroundings").wait_for()
        save(page, "node")
        view.get_by_role("application").press("Escape")
        page.get_by_role("link", name="Learned edges").click()
        keyed(page, "doubtful-rows").wait_for()
        save(page, "edges")
        choose(page, "edges-question", "Watch a repair")
        shown(page, ".st-key-repair-scores", "original graph")
        canvas.find_view(page, "repaired")
        save(page, "repair")
        page.get_by_role("link", name="Explore").click()
        choose(page, "method", "LDS+")
        shown(page, ".st-key-verdict", "Majority class")
        save(page, "explore")
        page.get_by_role("link", name="Compare").click()
        shown(page, "[data-testid=stMain]", "Finished 45 of 45")
        save(page, "comparing")
        page.set_viewport_size({"width": 1280, "height": 720})
        page.emulate_media(color_scheme="dark")
        page.goto(f"{address}/derivation?step=5&present=true")
        canvas.find_view(page, "impulse")
        save(page, "derivation")
