"""Labels made in a real browser, through a restart, other tabs and other addresses."""

import re

from playwright.sync_api import expect

from tests.browser import canvas
from tests.browser.explore import expect_label_totals, keyed, press, select, wait_for_result
from tests.browser.test_own_graph import type_class
from tests.serving import free_port, serving

PAPERS = "id,title,references,topic\n" + "".join(
    f"P{n},Study of {('fins', 'wings')[n % 2]} {n},P{(n + 2) % 20},{'AB'[n % 2] if n < 2 else ''}\n"
    for n in range(20)
)


def test_a_tab_goes_on_labelling_when_the_server_restarts_under_it(visit, tmp_path):
    (source := tmp_path / "papers.csv").write_text(PAPERS)
    arguments, port = (str(source), "--class-column=topic"), free_port()
    with serving(tmp_path, *arguments, port=port) as address:
        page = visit(address=address)
        view = wait_for_result(page, fitted=2)
        type_class(page, "class", "First")
        canvas.choose_tool(view, "add")
        canvas.click_node(view, 5)
        expect_label_totals(page, 3)

        box = keyed(page, "class").get_by_role("combobox")
        box.click()
        box.fill("Second")  # With no Enter.
        canvas.click_node(view, 6)
        expect(keyed(page, "label-counts")).to_contain_text("Second1")
        canvas.click_node(view, 7)
        expect_label_totals(page, 5)
        press(page, "undo")  # The browser still holds that pick, which must not be made again.
        wait_for_result(page, fitted=4)

    canvas.click_node(view, 8)
    with serving(tmp_path, *arguments, port=port):
        expect_label_totals(page, 5)
        canvas.click_node(view, 9)
        wait_for_result(page, fitted=6)
        expect(keyed(page, "label-counts")).to_contain_text("Second3")
        press(page, "undo")
        expect_label_totals(page, 5)
        page.close()


def test_tabs_are_independent_and_no_address_changes_a_project(visit, server):
    page = visit("/?graph=karate")
    view = wait_for_result(page, fitted=8)
    canvas.choose_tool(view, "remove")
    canvas.lasso(view, 0, radius=250)
    expect(page).to_have_url(re.compile("project="))
    older = page.url
    press(page, "hubs")
    expect_label_totals(page, 10)

    other = page.context.new_page()
    for address, count in (
        (older, 10),
        (f"{server}/?graph=karate&seed=4", 8),
        (f"{server}/?graph=karate", 10),
    ):
        other.goto(address)
        expect_label_totals(other, count)
    select(other, "graph", "Wine")
    expect(other).to_have_url(re.compile("graph=wine"))
    press(page, "clear")
    expect_label_totals(page, 0)
    press(page, "undo")
    wait_for_result(page, fitted=10)
    expect(page).to_have_url(re.compile("graph=karate"))


def test_the_page_says_when_the_browser_keeps_no_cookie(visit):
    page = visit("/?graph=karate")
    wait_for_result(page)
    expect(page.get_by_text("is not keeping")).to_have_count(0)
    page.add_init_script("Object.defineProperty(document, 'cookie', { get: () => '', set() {} })")
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("is not keeping gcnviz's cookie")
