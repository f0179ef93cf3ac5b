import gzip
import io
import tarfile
import zipfile

import pytest

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.datasets import File, load

MEMBERS = {
    "g/edges.csv": b"source,target\na,b\n",
    "g/nodes.csv": b"id,class\na,x\nb,x\nc,y\n",
    "g/README.txt": b"About this graph",
    "g/picture.png": b"\x89PNG",
    "__MACOSX/g/._edges.csv": b"\0\5\26\7",
}


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return stream.getvalue()


def tarred(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        for name, data in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return stream.getvalue()


ARCHIVES = {"g.zip": zipped(MEMBERS), "g.tgz": tarred(MEMBERS), "g.tar.gz": tarred(MEMBERS)}


@pytest.mark.parametrize("name", ARCHIVES)
def test_archives(read, refusal, name):
    graph = read({name: ARCHIVES[name]})
    assert (graph.node_count, graph.edge_count, graph.classes) == (3, 1, ("x", "y"))
    assert "truncated" in refusal({name: ARCHIVES[name][:-40]})


def test_folders_paths_and_open_files(tmp_path):
    for name in ("edges.csv", "nodes.csv", "README.txt"):
        (tmp_path / name).write_bytes(MEMBERS[f"g/{name}"])
    with (tmp_path / "edges.csv").open("rb") as stream:
        sources = [tmp_path, str(tmp_path), [stream, tmp_path / "nodes.csv"]]
        assert [load(source).node_count for source in sources] == [3, 3, 3]


def test_the_name_of_a_file_in_memory_is_never_opened(tmp_path):
    path = tmp_path / "e.csv"
    path.write_text("source,target\non,disk\n")
    assert list(load(File(str(path), b"source,target\nin,memory\n")).ids) == ["in", "memory"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("corra", "catalogue: cora"),
        ("no/such.csv", "no such file"),
        (3, "from a int"),
        ([], "no source"),
    ],
)
def test_sources_that_are_not_there(source, expected):
    with pytest.raises(InputError, match=expected):
        load(source)


def test_two_graphs_at_once_are_refused(refusal):
    assert "more than one graph" in refusal({"a.gml": "graph [ node [ id 1 ] ]", "e.csv": "a,b\n"})
    assert "each list edges" in refusal(dict.fromkeys(["a.csv", "b.csv"], "from,to\na,b\n"))


@pytest.mark.parametrize("name", ["e.csv.gz", "e.zip", "e.tgz", "e.xlsx"])
def test_the_unpacked_size_is_limited(refusal, monkeypatch, name):
    monkeypatch.setattr(limits, "BYTES", limits.Limit(10_000, "bytes unpacked"))
    rows = {"e.csv": b"a,b\n" * 5_000}
    pack = {"gz": lambda _: gzip.compress(rows["e.csv"]), "tgz": tarred}.get(
        name.split(".")[-1], zipped
    )
    assert "past the limit of 10,000" in refusal({name: pack(rows)})


def test_nesting_is_limited(refusal):
    data = b"a,b\n"
    for _ in range(4):
        data = gzip.compress(data)
    assert "nested" in refusal({"e.csv.gz.gz.gz.gz": data})


def test_a_wide_header_over_many_short_rows_is_refused_before_parsing(refusal):
    assert "cells is past the limit" in refusal({"n.csv": "id" + ",c" * 9_999 + "\n1,2" * 20_000})


def test_the_limits_are_above_real_use():
    assert limits.NODES.most >= 500_000
    assert limits.EDGES.most >= 2 * 5_000_000
