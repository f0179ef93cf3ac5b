import threading

from gcnviz import InputError
from gcnviz.core.labels import random_per_class
from gcnviz.projects.jobs import Job, Lane
from gcnviz.projects.project import Project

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
    assert (third.position, second.latest, started[2].is_set()) == (1, None, False)
    first.stop()
    assert started[2].wait(PATIENCE)
    third.stop()
    assert third.wait(PATIENCE)
    assert (first.latest, lane.jobs) == ("step", [])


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


def settle(project):
    project.keep_up()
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
    assert len(project.runs) == 12
    assert project.runs[0] is propagated
