"""The projects in a store: listing, naming, copying and deleting them, and whose they are."""

import hashlib
import itertools
import secrets
import sqlite3
import time
from dataclasses import dataclass, replace

from gcnviz.core.errors import InputError
from gcnviz.datasets import CATALOGUE
from gcnviz.projects.store import Store

MOST_PROJECTS, LONGEST_NAME = 200, 100
_LISTED = """SELECT id, name, graph, labels, edited, source, owner, tip - 1 FROM projects
    JOIN states ON project = id AND number = head {} ORDER BY edited DESC"""


@dataclass(frozen=True)
class Listing:
    id: str
    name: str
    graph: str
    labels: int
    """Its train labels."""
    edited: float
    source: str
    """A catalogue name, or the file that holds the graph."""
    owner: str
    edits: int


def listed_projects(store: Store, owner: str | None = None) -> list[Listing]:
    """One owner's, or everyone's; the last edited first."""
    if owner is None:
        return [Listing(*row) for row in store.rows(_LISTED.format(""))]
    return [Listing(*row) for row in store.rows(_LISTED.format("WHERE owner = ?"), owner)]


def add_project(database: sqlite3.Connection, owner: str, name: str, source: str) -> str:
    """A project with no state yet. Returns its id."""
    (count,) = database.execute(
        "SELECT count(*) FROM projects WHERE owner = ?", (owner,)
    ).fetchone()
    if count >= MOST_PROJECTS:
        raise InputError(
            f"a visitor may keep {MOST_PROJECTS} projects; delete one on the Data page"
        )
    project = secrets.token_hex(6)
    database.execute(
        "INSERT INTO projects VALUES (?, ?, ?, '{}', NULL, 0, 0, 0, ?, 0)",
        (project, owner, _free_name(database, owner, name, source, project), time.time()),
    )
    return project


def rename_project(store: Store, listing: Listing, name: str) -> None:
    with store.writing() as database:
        _rename(database, listing, name)


def copy_project(store: Store, listing: Listing) -> str:
    """With its history and runs."""
    with store.writing() as database:
        copy = add_project(database, listing.owner, listing.name, listing.source)
        kept = "settings, chosen_class, head, tip, last_run, history_bytes"
        for statement in (
            f"UPDATE projects SET ({kept}) = (SELECT {kept} FROM projects WHERE id = :old) "
            "WHERE id = :new",
            "INSERT INTO states SELECT :new, number, parent, made, description, source, graph, "
            "labels, change FROM states WHERE project = :old",
            "INSERT INTO files SELECT :new, name, bytes, run FROM files WHERE project = :old",
        ):
            database.execute(statement, {"new": copy, "old": listing.id})
        if not database.execute("SELECT 1 FROM states WHERE project = ?", (copy,)).fetchone():
            raise InputError("that project has been deleted")
        store.check_room(database, copy, for_files=False)
    return copy


def delete_project(store: Store, project: str) -> None:
    with store.writing() as database:
        files = database.execute("SELECT name FROM files WHERE project = ?", (project,)).fetchall()
        database.execute("DELETE FROM projects WHERE id = ?", (project,))
    store.remove_files([name for (name,) in files])
    store.back_up()  # The last copy still held it.


def owner_of(store: Store, token: str) -> str:
    """Only a hash of a cookie is stored. Browsers that a recovery key joined share one owner."""
    hashed = hashlib.sha256(token.encode()).hexdigest()[:32]
    rows = store.rows("SELECT owner FROM browsers WHERE token = ?", hashed)
    return rows[0]["owner"] if rows else hashed


def join_owner(store: Store, token: str, key: str) -> None:
    """From now on this browser, and any joined to it, has the projects of `key` and its own."""
    old, new = owner_of(store, token), owner_of(store, key)
    if not listed_projects(store, new):
        raise InputError("no project on this server has that key")
    moved = listed_projects(store, old)
    with store.writing() as database:
        database.execute("UPDATE browsers SET owner = ? WHERE owner = ?", (new, old))
        database.execute("REPLACE INTO browsers VALUES (?, ?)", (old, new))
        database.execute("UPDATE projects SET owner = ? WHERE owner = ?", (new, old))
        for each in moved:
            _rename(database, replace(each, owner=new), each.name)


def _rename(database: sqlite3.Connection, listing: Listing, name: str) -> None:
    name = _free_name(database, listing.owner, name, listing.source, listing.id)
    database.execute("UPDATE projects SET name = ? WHERE id = ?", (name, listing.id))


def _free_name(
    database: sqlite3.Connection, owner: str, name: str, source: str, project: str
) -> str:
    """A name that is taken, by a project or by another catalogue graph, gains a number."""
    rows = database.execute(
        "SELECT name FROM projects WHERE owner = ? AND id != ?", (owner, project)
    )
    taken = {name for (name,) in rows} | {e.title for key, e in CATALOGUE.items() if key != source}
    name = " ".join(name.encode(errors="replace").decode().split())[:LONGEST_NAME] or "Untitled"
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)
