import os
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

import gcnviz
from gcnviz import InputError
from gcnviz.core.labels import random_per_class
from gcnviz.core.stopping import stop_if_asked
from gcnviz.projects.jobs import Job, Jobs, Lane
from gcnviz.projects.project import Project
from gcnviz.projects.runs import MOST_AUTOMATIC

PATIENCE = 60


def endless(started):
    def work():
        while True:
            started.set()
            yield "step"
            threading.Event().wait(0.001)

    return work


def test_jobs_wait_their_turn_and_know_their_place():
    lane, started = Lane(1), [threading.Event() for _ in range(3)]
    first, second, third = (Job(endless(each), lane, lambda: True) for each in started)
    assert started[0].wait(PATIENCE)
    assert [job.position for job in (first, second, third)] == [0, 1, 2]
    second.stop()
    assert second.wait(PATIENCE)
    assert (third.position, second.result, started[2].is_set()) == (1, None, False)
    first.stop()
    assert started[2].wait(PATIENCE)
    third.stop()
    assert third.wait(PATIENCE)
    assert (first.result, lane.jobs) == ("step", [])


def test_one_visitor_cannot_hold_every_place_while_another_waits():
    lane, started = Lane(2), [threading.Event() for _ in range(3)]
    greedy, other = (lambda: True), (lambda: True)
    first, second = (Job(endless(each), lane, greedy) for each in started[:2])
    assert started[1].wait(PATIENCE)
    third = Job(endless(started[2]), lane, other)
    assert started[2].wait(PATIENCE)
    assert [job.position for job in (first, second, third)] == [0, 1, 0]
    started[1].clear()
    third.stop()
    assert started[1].wait(PATIENCE)
    first.stop()
    second.stop()


def test_an_abandoned_job_stops():
    started, left = threading.Event(), threading.Event()
    job = Job(endless(started), Lane(1), lambda: not left.is_set())
    assert started.wait(PATIENCE)
    assert not job.done
    left.set()
    assert job.wait(PATIENCE)


def test_a_failure_is_reported_and_frees_the_lane():
    def refuses():
        yield 1
        raise InputError("too few labels")

    lane = Lane(1)
    job = Job(refuses, lane, lambda: True)
    assert job.wait(PATIENCE)
    assert (job.error, lane.jobs) == ("too few labels", [])


def test_work_is_done_once_for_its_inputs_and_again_only_on_request():
    jobs, tries = Jobs(), []

    def fails_first():
        tries.append(len(tries))
        yield 0.5
        if len(tries) == 1:
            raise InputError("not now")
        yield "result"

    def outcome(job):
        assert job.wait(PATIENCE)
        return job.result, job.error, job.finished

    assert outcome(jobs.request("name", fails_first, inputs=1)) == (None, "not now", False)
    assert outcome(jobs.request("name", fails_first, inputs=1)) == (None, "not now", False)
    assert outcome(jobs.start("name", fails_first, inputs=1)) == ("result", None, True)
    assert outcome(jobs.request("name", fails_first, inputs=1)) == ("result", None, True)
    assert outcome(jobs.request("name", fails_first, inputs=2)) == ("result", None, True)
    assert len(tries) == 3


def test_work_on_one_run_does_not_stop_the_same_work_on_another(planted):
    jobs, run = Jobs(), gcnviz.train(planted(), "lp", progress=False)
    first, second = (
        jobs.request("name", endless(threading.Event()), each) for each in (run, replace(run))
    )
    assert not first.done
    jobs.forget(run)
    assert first.wait(PATIENCE) and not second.done
    jobs.stop_all()


def test_work_that_never_yields_stops_where_it_asks():
    started = threading.Event()

    def work():
        while True:
            started.set()
            stop_if_asked()
        yield

    job = Job(work, Lane(1), lambda: True)
    assert started.wait(PATIENCE)
    job.stop()
    assert job.wait(PATIENCE)
    assert (job.error, job.finished) == (None, False)


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="no affinity on this system")
def test_queues_are_sized_by_the_cores_that_the_process_may_use():
    script = (
        "import os; os.cpu_count = lambda: 64;"
        "os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]);"
        "from gcnviz.projects.jobs import QUICK; print(QUICK.width)"
    )
    assert int(subprocess.check_output([sys.executable, "-c", script])) == 1


def settle(project):
    project.train_if_due()
    if project.training:
        assert project.training.wait(PATIENCE)
    project.collect()
    return project.run


def test_results_follow_the_labels_and_undo_reuses_the_earlier_one(planted):
    graph = planted()
    project = Project(graph, random_per_class(graph, 2, 0))
    first = settle(project)
    project.relabel(random_per_class(graph, 3, 0))
    assert project.request.differences(first) == ["labels"]
    assert settle(project).labels_fitted == 9
    project.undo()
    assert settle(project) is first

    project.configure(mu=1.0)
    assert project.request.differences(first) == []
    project.configure(method="mlp")
    assert settle(project) is first
    assert project.request.differences(first) == ["settings"]


def test_history_is_bounded_and_keeps_each_methods_latest(planted):
    graph = planted()
    project = Project(graph, random_per_class(graph, 2, 0))
    project.configure(method="lp")
    propagated = settle(project)
    for seed in range(20):
        project.configure(method="gcn", epochs=1, seed=seed)
        settle(project)
    assert len(project.runs) == MOST_AUTOMATIC
    assert project.runs[0] is propagated
