"""A project's states on disk. They are only ever added to; Undo and Redo move among them."""

import json
import sqlite3
import time
import zlib
from dataclasses import dataclass

from gcnviz.core.errors import InputError
from gcnviz.projects.states import Change, Facts, after_changes
from gcnviz.projects.store import Store

_ROW_BYTES = 200
_ANCESTORS = """WITH RECURSIVE line(number) AS (
        VALUES (?2) UNION SELECT parent FROM states JOIN line USING (number) WHERE project = ?1)
    SELECT {} FROM states JOIN line USING (number) WHERE project = ?1 ORDER BY number"""


@dataclass(frozen=True)
class State:
    number: int
    parent: int
    """The state that it was made from; 0 for the first."""
    made: float
    description: str
    labels: int


def states_of(store: Store, project: str) -> list[State]:
    """Every state that it has been in, newest first."""
    query = "SELECT number, parent, made, description, labels FROM states WHERE project = ?"
    return [State(*row) for row in store.rows(f"{query} ORDER BY number DESC", project)]


def line_to(store: Store, project: str, number: int) -> list[int]:
    """The states from the first to this one, each made from the one before."""
    return [row[0] for row in store.rows(_ANCESTORS.format("number"), project, number)]


def facts_at(store: Store, project: str, number: int) -> Facts:
    rows = store.rows(_ANCESTORS.format("change"), project, number)
    try:
        facts = after_changes([json.loads(zlib.decompress(change)) for (change,) in rows])
        if "source" in facts["about"]:
            return facts
    except (zlib.error, ValueError, LookupError, TypeError):
        pass
    raise InputError(f"state {number} of its history is missing or damaged")


def append_state(
    database: sqlite3.Connection,
    project: str,
    description: str,
    source: str,
    graph: str,
    labels: int,
    change: Change,
) -> int:
    """Add a state after the present one, and move to it. Returns its number."""
    packed, now = zlib.compress(json.dumps(change).encode()), time.time()
    description, graph = (text.encode(errors="replace").decode() for text in (description, graph))
    head, number = database.execute(
        "SELECT head, (SELECT coalesce(max(number), 0) + 1 FROM states WHERE project = id) "
        "FROM projects WHERE id = ?",
        (project,),
    ).fetchone()
    database.execute(
        "INSERT INTO states VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (project, number, head, now, description, source, graph, labels, packed),
    )
    database.execute(
        "UPDATE projects SET head = ?1, tip = ?1, edited = ?2, history_bytes = history_bytes + ?3 "
        "WHERE id = ?4",
        (number, now, len(packed) + _ROW_BYTES, project),
    )
    return number
