"""A real server and a real browser. Every page fails its test on an error or an outside request."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
PATIENCE_MS = 40_000


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(home, *arguments, port=None):
    """Runs `gcnviz serve` with its cache and saved work under `home`, and yields its address."""
    port = port or free_port()
    command = [
        sys.executable,
        "-m",
        "gcnviz",
        "serve",
        *arguments,
        "--no-browser",
        f"--port={port}",
    ]
    folders = {"XDG_CACHE_HOME": str(home / "cache"), "GCNVIZ_HOME": str(home / "work")}
    with (home / "server.log").open("a") as log:
        process = subprocess.Popen(command, env=os.environ | folders, stdout=log, stderr=log)
    try:
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not _is_listening(port):
            assert process.poll() is None, (home / "server.log").read_text()
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in (home / "server.log").read_text(), (home / "server.log").read_text()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture(scope="session")
def browser():
    path = os.environ.get("GCNVIZ_BROWSER") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        reason = "no Chromium on PATH; install it, or set GCNVIZ_BROWSER to a browser's path"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("server")) as address:
        yield address


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor: `visit("/?graph=karate", color_scheme="dark")`."""
    contexts, faults = [], []

    def refuse(route):
        faults.append(f"a request tried to leave the machine: {route.request.url}")
        route.abort()

    def open_page(path="/", address=server, **options):
        context = browser.new_context(**{"viewport": {"width": 1440, "height": 900}} | options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), refuse)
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
