"""The links, the repair, and LDS beside LDS+, without a browser."""

import re
from dataclasses import replace

import numpy as np
import pytest
import scipy.sparse as sp

import gcnviz
from gcnviz.core.edges import Edges
from gcnviz.core.graph import UNKNOWN, undirected
from gcnviz.core.labels import default_labels, pick
from gcnviz.core.settings import Settings
from gcnviz.projects import shared
from gcnviz.projects.project import Project
from gcnviz.ui.edges.links.picture import picture
from gcnviz.ui.edges.links.state import state_of
from gcnviz.ui.edges.page import LEARNERS, LINKS, REPAIR, EdgesState
from tests.ui.pages import drawn, new_project, settled, text_of

SHORT = {"rounds": 1, "updates": 2, "samples": 2, "epochs": 10}
UNUSUAL = {
    "no classes": {"classes": (), "truth": np.full(90, UNKNOWN)},
    "no features": {"features": sp.csr_array((90, 0), dtype=np.float32)},
    "one edge": {"adjacency": undirected(np.array([0]), np.array([1]), 90)},
    "every edge": {"adjacency": undirected(*np.triu_indices(90, 1), 90)},
    "no edges": {"adjacency": sp.csr_array((90, 90), dtype=np.float32)},
}


def project_of(graph, **settings):
    return Project(graph, default_labels(graph, 0), settings=Settings(**SHORT | settings))


def shown(project, question=LINKS):
    project.state(EdgesState).question = question
    text = text_of(settled(project, "edges"))
    assert not [job.error for job in project.jobs.active(float("-inf")) if job.error]
    return text


def listed(text, action):
    return [tuple(map(int, ends)) for ends in re.findall(rf'choice="{action} (\d+) (\d+)"', text)]


def pairs_of(edges):
    return list(zip(edges.sources.tolist(), edges.targets.tolist(), strict=True))


@pytest.mark.parametrize("kind", UNUSUAL)
def test_each_question_is_answered_on_unusual_graphs(planted, kind):
    project = project_of(replace(planted(), **UNUSUAL[kind]))
    project.selected = 3
    links, repair, learners = (shown(project, each) for each in (LINKS, REPAIR, LEARNERS))
    assert ("nearest neighbours" if kind == "no edges" else "An estimated") in links
    assert ("Both need labels" if kind == "no classes" else "LDS+: ") in learners
    assert not re.search(r"\bnan\b", links + repair + learners)


def test_it_opens_on_both_lists_with_no_labels_and_titles_stay_text(planted):
    titles = np.array([f'<b>"{node}"' for node in range(90)], object)
    graph = replace(planted(), titles=titles, **UNUSUAL["no classes"])
    model, text = gcnviz.score_edges(graph).model, shown(project_of(graph))
    assert listed(text, "missing") == pairs_of(model.missing[:20])
    assert listed(text, "doubtful") == pairs_of(model.doubtful[:20])
    assert '<b>"' not in text and "&lt;b&gt;&#34;" in text


def test_a_decided_link_leaves_its_list_and_the_rest_keep_their_order(planted):
    project = project_of(planted())
    model = gcnviz.score_edges(project.graph).model
    project.edit_edges(added=model.missing[:2], removed=model.doubtful[:1])
    text = shown(project)
    assert listed(text, "missing") == pairs_of(model.missing[2:22])
    assert listed(text, "doubtful") == pairs_of(model.doubtful[1:21])
    assert "2 edges drawn, 1 cut" in text
    project.selected = 7
    assert listed(shown(project), "missing") == pairs_of(model.missing[2:].at_node(7)[:20])


def test_a_chosen_pair_lights_its_shared_neighbours_alone(planted):
    project = project_of(planted())
    scored, adjacency = gcnviz.score_edges(project.graph), project.graph.adjacency.toarray()
    one, other = next(
        pair for pair in pairs_of(scored.model.missing) if adjacency[pair[0]] @ adjacency[pair[1]]
    )
    state_of(project).chosen = one, other
    look = picture(project, scored, np.zeros((90, 2)))
    wanted = {one, other, *np.flatnonzero(adjacency[one] * adjacency[other])}
    assert set(np.flatnonzero(look.emphasis)) == set(look.focus.nodes) == wanted


def test_the_repair_is_counted_and_scored_as_single_runs_would_be():
    graph = gcnviz.load("cora")
    project = project_of(graph, edges_kept=0.8, edges_added=0.5)
    text = shown(project, REPAIR)
    scored = gcnviz.score_edges(graph, edges_kept=0.8, edges_added=0.5)
    model, real = scored.model, set(pairs_of(Edges.of(graph.adjacency)))
    removed = set(pairs_of(model.doubtful[model.doubtful.values < 0.5]))
    deleted = len(real) - round(0.8 * len(real))
    back = real & set(pairs_of(model.candidates[:deleted]))
    assert f"removed {len(removed - real):,} of the 2,639 random edges" in text
    assert f"with them {len(removed & real)} of the" in text
    assert f"put back {len(back)} of the {deleted:,} deleted edges" in text
    for name, damage in (("damaged", {"edges_kept": 0.8, "edges_added": 0.5}), ("original", {})):
        alone = gcnviz.train(graph, fit_validation=True, progress=False, **damage)
        assert f"GCN, {name} graph</td><td>{alone.test_accuracy:.1%}" in text


def test_watching_a_repair_leaves_no_damage_behind(planted):
    project = project_of(planted())
    assert f"of the {project.graph.edge_count} random edges" in shown(project, REPAIR)
    assert project.settings == Settings(**SHORT)


def test_both_learners_get_the_same_graph_and_labels_and_join_the_runs_once(planted):
    project = project_of(planted(), edges_added=0.5)
    for _ in range(2):
        text = shown(project, LEARNERS)
    lds, plus = sorted(project.runs, key=lambda run: run.settings.method)
    assert lds.labels == plus.labels and (lds.task.adjacency != plus.task.adjacency).nnz == 0
    assert f"LDS: {lds.test_accuracy:.1%}" in text and f"LDS+: {plus.test_accuracy:.1%}" in text
    assert project.settings.method == "gcn"


@pytest.mark.parametrize("question", [LINKS, REPAIR, LEARNERS])
def test_visitors_to_a_catalogue_graph_start_no_work_of_their_own(question):
    project = new_project(shared.catalogue_graph("karate"), "karate")
    project.add_run(shared.opening_run("karate"))
    project.state(EdgesState).question = question
    drawn(project, "edges")
    assert not project.jobs.active(float("-inf"))


def test_a_repair_is_scored_on_drawn_labels_where_all_are_trained_on(planted):
    graph = planted()
    text = shown(Project(graph, pick(graph, np.arange(90))), REPAIR)
    assert "the same 60 labels, drawn at random" in text


def test_a_derived_edge_does_not_hide_a_missing_link_and_can_be_accepted(planted):
    plain = planted()
    best = gcnviz.score_edges(plain).model.missing[:5]
    extra = best.adjacency(plain.node_count).sign()
    graph = replace(plain, adjacency=plain.adjacency + extra, derived={"text neighbours": extra})
    assert gcnviz.score_edges(graph).table.equals(gcnviz.score_edges(plain).table)

    project = project_of(graph)
    assert listed(shown(project), "missing")[:5] == pairs_of(best)
    project.edit_edges(added=best[:2])
    assert listed(shown(project), "missing")[:3] == pairs_of(best[2:])
    assert project.graph.derived_counts() == {"text neighbours": 3, "by hand": 2}
    assert project.graph.edge_count == plain.edge_count

    only_derived = replace(plain, derived={"text neighbours": plain.adjacency})
    assert len(gcnviz.score_edges(only_derived).doubtful) == plain.edge_count
