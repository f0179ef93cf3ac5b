"""Real servers on loopback, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
_SECONDS_TO_START = 120


def browser_path():
    return os.environ.get("GCNVIZ_BROWSER") or next(
        filter(None, map(shutil.which, _BROWSERS)), None
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def is_listening(port, host="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


@contextmanager
def running(home, *words, ready, **environment):
    """Runs `python -m WORDS` with its cache, work and log under `home`; yields the process."""
    environment |= {"XDG_CACHE_HOME": str(home / "cache"), "GCNVIZ_HOME": str(home / "work")}
    with (home / "server.log").open("a") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", *words], env=os.environ | environment, stdout=log, stderr=log
        )
    try:
        deadline = time.monotonic() + _SECONDS_TO_START
        while not ready():
            assert process.poll() is None, log_of(home)
            assert time.monotonic() < deadline, "the server did not start"
            time.sleep(0.05)
        yield process
    finally:
        process.terminate()
        process.wait(30)
    assert "Traceback" not in log_of(home), log_of(home)


def log_of(home):
    return (home / "server.log").read_text(errors="replace")


@contextmanager
def serving(home, *arguments, port=None):
    """Runs `gcnviz serve`, and yields its address."""
    port = port or free_port()
    words = "gcnviz", "serve", *arguments, "--no-browser", f"--port={port}"
    with running(home, *words, ready=lambda: is_listening(port)):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def serving_script(home, script):
    """Runs `streamlit run`, and yields its address."""
    port = free_port()
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    flags += ["--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
    with running(home, "streamlit", "run", str(script), *flags, ready=lambda: is_listening(port)):
        yield f"http://127.0.0.1:{port}"
