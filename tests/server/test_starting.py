"""Where the server listens, and how it starts."""

import re
import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from gcnviz.core.paths import ROOT
from tests.server.visitor import Visitor
from tests.serving import free_port, is_listening, log_of, running

COMMANDS = {
    "gcnviz": ("gcnviz", "--no-browser"),
    "streamlit": ("streamlit", "run", str(ROOT / "app.py"), "--server.headless=true"),
}
OTHER_LOOPBACK = "127.0.0.2"
"""Linux answers here only for a server that listens on every interface."""


def announced(home):
    return re.search(r"gcnviz is at (http://[\w.]+:(\d+))", log_of(home))


@pytest.mark.parametrize("command", COMMANDS)
def test_it_passes_over_a_busy_port_and_stays_on_loopback_in_an_ascii_locale(tmp_path, command):
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    with socket.socket() as busy:
        if not is_listening(8501):
            busy.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            busy.bind(("127.0.0.1", 8501))
            busy.listen()
        with running(tmp_path, *COMMANDS[command], ready=lambda: announced(tmp_path), **ascii_only):
            port = int(announced(tmp_path)[2])
            assert port > 8501
            with Visitor(f"http://127.0.0.1:{port}", "graph=karate&method=lp") as visitor:
                visitor.result()
                assert "Label propagation: test accuracy" in visitor.text
                assert not visitor.sends_statistics
                for page in ("edges", "derivation", "compare", "data"):
                    visitor.go_to(page)
            assert not is_listening(port, OTHER_LOOPBACK)


def test_on_loopback_it_answers_to_no_other_name(tmp_path):
    port = free_port()
    with (
        running(tmp_path, *COMMANDS["gcnviz"], f"--port={port}", ready=lambda: is_listening(port)),
        socket.create_connection(("127.0.0.1", port)) as line,
        pytest.raises(InvalidStatus),
        connect(f"ws://elsewhere.test:{port}/_stcore/stream", sock=line, proxy=None),
    ):
        pass
