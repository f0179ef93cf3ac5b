"""Drives the Explore page."""

import re

from playwright.sync_api import expect

from tests.browser.canvas import find_view

_CURVE_LENGTH = "document.querySelector('.st-key-curves .js-plotly-plot')?._fullData?.[0].x?.length"


def keyed(page, key):
    return page.locator(f".st-key-{key}")


def press(page, key):
    keyed(page, key).get_by_role("button").first.click()


def choose(page, key, option):
    """Picks an option of a segmented control."""
    keyed(page, key).get_by_text(option, exact=True).click()


def select(page, key, option):
    """Picks an option of a select box."""
    keyed(page, key).get_by_role("combobox").click()
    page.get_by_role("option", name=option, exact=True).click()


def enter(page, key, value):
    field = keyed(page, key).locator("input")
    field.fill(str(value))
    field.press("Enter")


def expect_label_totals(page, train, validation=None):
    cells = keyed(page, "label-counts").locator("tfoot td")
    expect(cells.nth(1)).to_have_text(f"{train:,}")
    if validation is not None:
        expect(cells.nth(2)).to_have_text(f"{validation:,}")


def train_total(page):
    return int(keyed(page, "label-counts").locator("tfoot td").nth(1).inner_text().replace(",", ""))


def wait_for_result(page, method="GCN", fitted=None):
    """Waits for a finished, up-to-date result, and returns the view."""
    expect(keyed(page, "score")).to_contain_text(re.compile(f"^{re.escape(method)}: "))
    if fitted is not None:
        expect(keyed(page, "score")).to_contain_text(
            re.compile(rf"(?<![\d,]){fitted:,} labels? fit")
        )
    expect(keyed(page, "play")).to_be_visible()
    expect(page.get_by_text("Out of date")).to_have_count(0)
    return find_view(page, "explore")


def curve_length(page):
    return page.wait_for_function(_CURVE_LENGTH).json_value()


def wait_for_curves_past(page, length):
    page.wait_for_function(f"{_CURVE_LENGTH} > {length}")


def downloading(page):
    """A rerun withdraws the files that buttons offer, so this first lets background work end."""
    page.evaluate("window.busyAt = performance.now()")
    page.wait_for_function(
        """() => {
            const busy = "[data-testid=stProgress], [data-test-script-state=running]";
            if (document.querySelector(busy)) window.busyAt = performance.now();
            return performance.now() - window.busyAt > 300;
        }"""
    )
    return page.expect_download()
