"""Random edits, undos, links, tabs, servers and restarts, against a model made of plain lists."""

import os
import tempfile
from dataclasses import dataclass, field
from unittest import mock

import numpy as np
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gcnviz.core.labels import pick
from gcnviz.projects import labelling, shared
from gcnviz.projects.history import states_of
from gcnviz.projects.workspace import Workspace

TOKEN = "a" * 32
GRAPH = shared.catalogue_graph("karate")
TRUE = GRAPH.class_names(GRAPH.truth)
nodes, picks = st.integers(0, 5), st.integers(0, 99)


@dataclass
class Model:
    """A state maps each train node to its class."""

    line: list
    place: int = 0
    acknowledged: list = field(default_factory=list)

    @property
    def state(self):
        return self.line[self.place]

    def edit(self, state):
        if state != self.state:
            self.line[self.place + 1 :] = [state]
            self.place += 1
            self.acknowledged += self.line[-2:]


def state_of(project):
    graph = project.graph
    assert all(graph.class_name(graph.truth[node]) == TRUE[node] for node in project.labels.test)
    return {node: graph.class_name(graph.truth[node]) for node in project.labels.train.tolist()}


class Visits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        self.environment = mock.patch.dict(os.environ, GCNVIZ_HOME=self.home.name)
        self.environment.start()
        self.servers = [Workspace(TOKEN), Workspace(TOKEN)]
        self.tabs, self.models = [], {}

    def tab(self, pick):
        project = self.tabs[pick % len(self.tabs)]
        return project, self.models.get(project.document.id) or self.models[project]

    def edited(self, project, model, state):
        model.edit(state)
        self.models[project.document.id or project] = model
        assert project.problem is None and state_of(project) == state

    @initialize()
    def begin(self):
        self.follow_a_link(0, {0})

    @rule(server=picks, train=st.sets(nodes, min_size=1))
    def follow_a_link(self, server, train):
        view = self.servers[server % 2].open_link("karate", pick(GRAPH, sorted(train)))
        self.models.setdefault(view, Model([{node: TRUE[node] for node in train}]))
        self.tabs.append(view)

    @rule(server=picks)
    def open_the_bookmark(self, server):
        if self.servers[0].projects():
            self.tabs.append(self.servers[server % 2].open_catalogue("karate"))

    @rule(tab=picks, node=nodes, name=st.sampled_from(["a", "b", "Officer"]))
    def assign(self, tab, node, name):
        project, model = self.tab(tab)
        labelling.assign(project, np.array([node]), name)
        self.edited(project, model, model.state | {node: name})

    @rule(tab=picks, gone=st.sets(nodes, min_size=1))
    def remove(self, tab, gone):
        project, model = self.tab(tab)
        labelling.remove(project, np.array(sorted(gone)))
        self.edited(project, model, {n: name for n, name in model.state.items() if n not in gone})

    @rule(tab=picks, steps=st.sampled_from([-1, -1, 1]))
    def undo_or_redo(self, tab, steps):
        project, model = self.tab(tab)
        project.undo() if steps < 0 else project.redo()
        model.place = min(max(model.place + steps, 0), len(model.line) - 1)
        assert state_of(project) == model.state

    @rule()
    def restart(self):
        self.servers = [Workspace(TOKEN), Workspace(TOKEN)]
        ids = [each.document.id for each in self.tabs if each.document.id]
        self.tabs = [self.servers[at % 2].open_project(each) for at, each in enumerate(ids)]
        self.begin()

    @invariant()
    def the_disk_has_every_present_state(self):
        listed = {each.id: each.labels for each in self.servers[0].projects()}
        assert listed == {
            key: len(m.state) for key, m in self.models.items() if isinstance(key, str)
        }

    def teardown(self):
        try:
            workspace = Workspace(TOKEN)
            for each in workspace.projects():
                project, model, reached = workspace.open_project(each.id), self.models[each.id], []
                assert state_of(project) == model.state
                for state in states_of(workspace.store, each.id):
                    project.restore(state.number)
                    reached.append(state_of(project))
                assert all(state in reached for state in model.acknowledged)
        finally:
            self.environment.stop()
            self.home.cleanup()


TestVisits = Visits.TestCase
TestVisits.settings = settings(
    max_examples=25, stateful_step_count=30, derandomize=True, deadline=None, database=None
)
