import re

from playwright.sync_api import expect

from tests.browser.canvas import click_node, find_view
from tests.browser.explore import choose, keyed, press, select


def nudge(name, key="ArrowRight"):
    return lambda page: keyed(page, f"lesson-{name}").get_by_role("slider").press(key)


def click(view, node):
    return lambda page: click_node(find_view(page, view), node)


MOVES = {
    "1": click("smoothness", 0),
    "2a": nudge("smoothness"),
    "2b": nudge("homophily", "Home"),
    "3": nudge("wave"),
    "4": lambda page: choose(page, "lesson-filter", "high-pass"),
    "5": nudge("order"),
    "6a": nudge("a1", "Home"),
    "6b": nudge("a", "ArrowLeft"),
    "7": lambda page: press(page, "lesson-play"),
    "8a": click("layer", 33),
    "8b": nudge("epoch", "Home"),
    "9": nudge("depth"),
    "10": lambda page: page.get_by_role("button", name="Train every row").click(),
    "11a": nudge("others", "End"),
    "11b": lambda page: press(page, "lesson-next-update"),
    "11c": nudge("theta", "Home"),
    "11d": nudge("graphs", "End"),
    "12": nudge("teachers", "Home"),
}


def figures_of(page, step):
    """The numbers that a step works out."""
    within = ".st-key-lesson-arithmetic" if step == "8a" else ".lesson-readout"
    figures = keyed(page, f"lesson-slide-{step}").locator(within)
    expect(figures).to_contain_text(re.compile(r"\w"))
    return figures


def test_every_step_answers_its_control_and_fits_a_projector(visit):
    page = visit("/derivation?present=true", viewport={"width": 1280, "height": 720})
    for step, move in MOVES.items():
        figures = figures_of(page, step)
        before = figures.text_content()
        move(page)
        expect(figures).not_to_have_text(before)
        expect(page.locator(".st-key-lesson-words .katex-display")).to_be_visible()
        expect(page.locator(".katex-error")).to_have_count(0)
        expect(page.get_by_test_id("stException")).to_have_count(0)
        cards = keyed(page, "lesson-cards").bounding_box()
        assert cards["y"] + cards["height"] <= 720, step
        if step == "10":
            expect(page.get_by_role("row", name=re.compile("Renormalised"))).to_contain_text(
                re.compile(r"\d\d\.\d\s*70\.3")
            )
        page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    figures_of(page, "11d")


def test_a_link_holds_the_step_the_graph_and_the_controls(visit):
    page = visit("/derivation?step=5")
    select(page, "lesson-on", "Path")
    expect(figures_of(page, "5")).to_contain_text("4 of 14")
    nudge("order")(page)
    expect(figures_of(page, "5")).to_contain_text("5 of 14")
    expect(page).to_have_url(re.compile("order=4"))
    other = visit(page.url[page.url.index("/derivation") :])
    expect(figures_of(other, "5")).to_have_text(figures_of(page, "5").text_content())

    select(other, "lesson-on", "Current graph")
    expect(other.locator(".lesson-heading")).to_contain_text("A subgraph of cora")
