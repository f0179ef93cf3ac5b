"""A real server and a real browser. Every page fails its test on an error or an outside request."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.serving import browser_path, serving

PATIENCE_MS = 60_000
FLAGS = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="session")
def browser():
    path = browser_path()
    if path is None:
        reason = "no Chromium on PATH; install it, or set GCNVIZ_BROWSER to a browser's path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor: `visit("/?graph=karate", color_scheme="dark")`."""
    contexts, faults = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            faults.append(f"a request tried to leave the machine: {request.url}")

    def open_page(path="/", address=server, **options):
        context = browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("request", watch)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(f"script error: {error}"))
        page.goto(address + path)
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            faults.extend(page.get_by_test_id("stException").all_inner_texts())
        context.close()
    assert not faults
