import hashlib
import io
import threading
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest

from gcnviz.core.errors import InputError
from gcnviz.core.graph import Role
from gcnviz.core.labels import source_split
from gcnviz.datasets import CATALOGUE, describe, load
from gcnviz.datasets.catalogue import download


@pytest.mark.parametrize(
    ("name", "sizes", "split", "published_as"),
    [
        ("cora", (2708, 5278, 1433, 7), (140, 500, 1000), None),
        ("citeseer", (3327, 4552, 3703, 6), (120, 500, 1000), "citeseer"),
        ("pubmed", (19717, 44324, 500, 3), (60, 500, 1000), "pubmed"),
        ("wine", (178, 0, 13, 3), (10, 20, 148), None),
        ("cancer", (569, 0, 30, 2), (10, 20, 539), None),
        ("digits", (1797, 0, 64, 10), (50, 100, 1647), None),
    ],
)
def test_graphs_with_a_split(name, sizes, split, published_as):
    graph = load(name)
    assert (graph.node_count, graph.edge_count, graph.feature_count, len(graph.classes)) == sizes
    labels = source_split(graph)
    assert (len(labels.train), len(labels.validation), len(labels.test)) == split
    assert graph.split.published_as == published_as
    assert len(set(graph.truth[graph.split.roles == Role.TRAIN])) == len(graph.classes)
    assert graph.credit
    if graph.edge_count:
        assert set(graph.features.sum(axis=1).round(4)) <= {0, 1}
    else:
        np.testing.assert_allclose(graph.features.mean(axis=0), 0, atol=1e-5)


def test_karate_is_unweighted_and_has_no_features():
    graph = load("Karate")
    assert (graph.edge_count, set(graph.adjacency.data), graph.features.shape) == (78, {1}, (34, 0))


def test_the_report():
    report = describe(load("cora"))
    assert report["classes"]["Genetic Algorithms"] == 418
    notes = " ".join(report["notes"])
    assert all(part in notes for part in ("78 components", "Homophily 0.81", "not comparable"))


@pytest.fixture
def served(tmp_path, monkeypatch):
    """A loopback server that stands in for the home of `texas`."""
    stream = io.BytesIO()
    np.savez(stream, edges=[[0, 1], [1, 2]], node_features=np.eye(3, 5000))
    data = stream.getvalue()
    (tmp_path / "toy.npz").write_bytes(data)
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    files = {"toy.npz": (len(data), hashlib.sha256(data).hexdigest())}
    remote = download.Remote(f"http://127.0.0.1:{server.server_port}/", files)
    monkeypatch.setitem(CATALOGUE, "texas", replace(CATALOGUE["texas"], remote=remote))
    monkeypatch.setattr(download.platformdirs, "user_cache_path", lambda _: tmp_path / "cache")
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def stop():
        server.shutdown()
        server.server_close()

    yield stop
    stop()


def test_a_download_reports_progress_and_is_cached(served):
    reports = []
    assert load("texas", progress=lambda *report: reports.append(report)).edge_count == 2
    done = [report[0] for report in reports]
    assert done == sorted(done)
    assert done[0] < done[-1] == reports[-1][1] == CATALOGUE["texas"].remote.size
    served()
    assert load("texas").edge_count == 2


def test_a_download_shows_a_bar_by_default(served, capsys):
    load("texas")
    assert "100%" in capsys.readouterr().err


def test_an_altered_download_is_refused_and_not_kept(served, tmp_path):
    (tmp_path / "toy.npz").write_bytes(b"something else")
    with pytest.raises(InputError, match="wrong checksum"):
        load("texas")
    assert not list(download.cache_folder("texas").iterdir())


def test_offline_the_message_says_what_to_put_where(served, tmp_path):
    served()
    with pytest.raises(InputError) as caught:
        load("texas")
    folder = download.cache_folder("texas")
    assert f"get toy.npz from {CATALOGUE['texas'].remote.url} and put it in {folder}" in str(
        caught.value
    )
    (tmp_path / "toy.npz").rename(folder / "toy.npz")
    assert load("texas").edge_count == 2
