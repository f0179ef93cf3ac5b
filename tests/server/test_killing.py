"""A server that is killed in the middle of edits has kept every one that it confirmed."""

import itertools
import threading

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed

import gcnviz
from gcnviz.core.labels import default_labels
from gcnviz.projects.workspace import Workspace
from tests.server.visitor import Visitor
from tests.serving import free_port, is_listening, running

TOKEN = "e" * 32


def test_every_confirmed_label_survives_a_kill(tmp_path, monkeypatch):
    monkeypatch.setenv("GCNVIZ_HOME", str(tmp_path / "work"))
    first = default_labels(gcnviz.load("cora"), 0).train
    nodes, confirmed, sent = iter(np.setdiff1d(np.arange(2708), first).tolist()), [], []
    for delay in (0.11, 0.53):
        port = free_port()
        words = "gcnviz", "serve", "--no-browser", f"--port={port}"
        with (
            running(tmp_path, *words, ready=lambda port=port: is_listening(port)) as server,
            Visitor(f"http://127.0.0.1:{port}", "graph=cora", TOKEN) as visitor,
            pytest.raises((ConnectionClosed, OSError)),
        ):
            for count in itertools.count():
                if count == 3:
                    threading.Timer(delay, server.kill).start()
                sent.append(next(nodes))
                visitor.label(sent[-1])
                confirmed.append(sent[-1])
        kept = set(Workspace(TOKEN).open_catalogue("cora").labels.train) - set(first)
        assert set(confirmed) <= kept <= set(sent) and len(confirmed) >= 3
