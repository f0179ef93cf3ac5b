"""A whole class on one server."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from gcnviz.projects.jobs import LONG
from tests.server.visitor import Visitor
from tests.serving import serving

CLASS, WORKING, UPLOADING = 60, 10, 3
ENDLESS = "graph=cora&method=lds&rounds=30&updates=100"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("class")) as address:
        yield address


def work(server, number):
    """Labels nodes while a model trains, and returns each result."""
    method = "lds&rounds=1&updates=4" if number % 2 else "gcn&epochs=40"
    with Visitor(server, f"graph=cora&seed={number}&method={method}") as visitor:
        visitor.press("train")
        for node in range(3):
            visitor.label(100 * number + node)
        visitor.press("train")
        return visitor.result(), visitor.heard


def bring(server, number):
    rows = (f"private{number}x{n},class{n % 2},private{number}x{(n + 2) % 40}" for n in range(40))
    with Visitor(server) as visitor:
        visitor.go_to("data")
        visitor.upload(f"private{number}.csv", "\n".join(["id,class,references", *rows]).encode())
        visitor.press("open-upload")
        return visitor.result(), visitor.heard


def look(server, number):
    with Visitor(server) as visitor:
        visitor.go_to(("edges", "derivation", "data")[number % 3])
        visitor.go_to("")
        return visitor.result(), visitor.heard


def test_sixty_at_once_see_only_their_own_work_and_get_what_they_would_alone(server):
    parts = [work] * WORKING + [bring] * UPLOADING + [look] * (CLASS - WORKING - UPLOADING)
    alone = {number: parts[number](server, number)[0] for number in (0, 1, 2, 3, CLASS - 1)}
    bell = threading.Barrier(CLASS)

    def attend(number):
        bell.wait()
        return parts[number](server, number)

    with ThreadPoolExecutor(CLASS) as room:
        results, heard = zip(*room.map(attend, range(CLASS)), strict=True)
    assert [number for number, result in alone.items() if results[number] != result] == []
    assert len(set(results[:WORKING])) == WORKING
    assert set(results[WORKING + UPLOADING :]) == {alone[CLASS - 1]}
    for number, part in enumerate(parts):
        seen = {int(owner) for owner in re.findall(rb"private(\d+)[x.]", heard[number])}
        assert seen == ({number} if part is bring else set())


def test_jobs_queue_with_a_visible_place_and_move_up(server):
    with ExitStack() as room:
        visitors = [room.enter_context(Visitor(server, ENDLESS)) for _ in range(LONG.width + 2)]
        for visitor in visitors:
            visitor.press("train")
        first, *_, last = visitors
        last.wait_for(lambda: "number 2 in the queue" in last.text)
        first.press("stop")
        last.wait_for(lambda: "number 1 in the queue" in last.text)
        for visitor in visitors[:0:-1]:
            visitor.press("stop")


def test_a_reload_finds_its_own_training_and_a_stranger_does_not(server):
    with Visitor(server, ENDLESS) as visitor:
        visitor.press("train")
    with Visitor(server, visitor.query) as stranger:
        assert stranger.widget("stop") is None
    with Visitor(server, visitor.query, visitor.token) as reloaded:
        reloaded.wait_for(lambda: "LDS: update" in reloaded.text)
        reloaded.go_to("derivation")
        reloaded.go_to("")
        reloaded.press("stop")
        reloaded.result()
        assert "Stopped early" in reloaded.text


def test_a_link_cannot_name_a_file_on_the_server(server, tmp_path):
    (path := tmp_path / "edges.csv").write_text("source,target\nprivate0x1,private0x2\n")
    with Visitor(server, f"graph={path}") as visitor:
        assert b"could not be followed" in visitor.heard
        assert b"private0x1" not in visitor.heard
