"""The disk: one SQLite database, with graphs and runs as saved files beside it.

Tabs, servers and commands may all use it at once. docs/projects.md has the format.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import platformdirs

from gcnviz.core.atomic import write_atomically
from gcnviz.core.errors import InputError

VERSION = 1
_DATABASE, _BACKUP = "projects.sqlite3", "projects.backup.sqlite3"
_VISITOR_MB, _SERVER_MB = ("GCNVIZ_VISITOR_MB", 2_000), ("GCNVIZ_SERVER_MB", 20_000)
_FILES_SHARE = 0.9
"""Of a visitor's room. Labels can then go on long after graphs and runs are refused."""
_TABLES = (
    """projects (id TEXT PRIMARY KEY, owner TEXT, name TEXT, settings TEXT, chosen_class TEXT,
        head INTEGER, tip INTEGER, last_run INTEGER, edited REAL, history_bytes INTEGER)""",
    """states (project TEXT REFERENCES projects ON DELETE CASCADE, number INTEGER, parent INTEGER,
        made REAL, description TEXT, source TEXT, graph TEXT, labels INTEGER, change BLOB,
        PRIMARY KEY (project, number))""",
    """files (project TEXT REFERENCES projects ON DELETE CASCADE, name TEXT, bytes INTEGER,
        run INTEGER, PRIMARY KEY (project, name))""",
    "browsers (token TEXT PRIMARY KEY, owner TEXT)",
    "migrated (file TEXT PRIMARY KEY)",
)


class Store:
    def __init__(self) -> None:
        home = os.environ.get("GCNVIZ_HOME") or platformdirs.user_data_path("gcnviz")
        self.home = Path(home).expanduser()
        self.folder = self.home / "projects"

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """Merely looking creates nothing."""
        with self._naming_faults():
            if not self._exists():
                return []
            with closing(self._connect()) as database:
                return database.execute(query, values).fetchall() if self._version(database) else []

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends. Other writers wait for it."""
        with self._naming_faults():
            if not self._exists():
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(self._connect()) as database:
                database.execute("BEGIN IMMEDIATE")
                if not self._version(database):
                    for table in _TABLES:
                        database.execute(f"CREATE TABLE {table}")
                    database.execute(f"PRAGMA user_version = {VERSION}")
                yield database
                database.execute("COMMIT")

    def back_up(self) -> None:
        """Copy the database, unless it is damaged and would spoil the last good copy."""
        if [row[0] for row in self.rows("PRAGMA quick_check")] == ["ok"]:
            with self._naming_faults(), closing(self._connect()) as database:
                write_atomically(self.folder / _BACKUP, database.serialize())

    def add_file(
        self,
        database: sqlite3.Connection,
        project: str,
        name: str,
        data: bytes,
        run: int | None = None,
    ) -> None:
        """Projects that have the same graph share its file."""
        database.execute("REPLACE INTO files VALUES (?, ?, ?, ?)", (project, name, len(data), run))
        self.check_room(database, project, for_files=True)
        write_atomically(self.folder / name, data)

    def remove_files(self, names: list[str]) -> None:
        """Those of these that no project has any more."""
        with self.writing() as database:
            for name in names:
                if not database.execute("SELECT 1 FROM files WHERE name = ?", (name,)).fetchone():
                    (self.folder / name).unlink(missing_ok=True)

    def check_room(self, database: sqlite3.Connection, project: str, for_files: bool) -> None:
        """Raise, so that the transaction is undone, if it has passed a limit."""
        theirs = "SELECT id FROM projects WHERE owner = (SELECT owner FROM projects WHERE id = ?)"
        files = "SELECT total(bytes) FROM (SELECT DISTINCT name, bytes FROM files {})"
        history = f"SELECT total(history_bytes) FROM projects WHERE id IN ({theirs})"
        own = sum(
            database.execute(query, (project,)).fetchone()[0]
            for query in (files.format(f"WHERE project IN ({theirs})"), history)
        )
        if own > (most := _megabytes(*_VISITOR_MB)) * 1e6 * (_FILES_SHARE if for_files else 1):
            raise InputError(
                f"there is no room in the {most:,g} MB that each visitor may keep; download a "
                "project and delete it, on the Data page"
            )
        most = _megabytes(*_SERVER_MB)
        if for_files and database.execute(files.format("")).fetchone()[0] > most * 1e6:
            raise InputError(
                f"there is no room in the {most:,g} MB of graphs and runs that this server keeps; "
                "delete a project, or ask whoever runs it"
            )

    def _exists(self) -> bool:
        path = self.folder / _DATABASE
        exists = path.exists() and path.stat().st_size > 0
        if not exists and (self.folder / _BACKUP).exists():
            raise sqlite3.DatabaseError("it is empty or missing")
        return exists

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.folder / _DATABASE, timeout=60, isolation_level=None)
        database.row_factory = sqlite3.Row
        database.execute("PRAGMA foreign_keys = ON")
        database.execute("PRAGMA secure_delete = ON")
        return database

    def _version(self, database: sqlite3.Connection) -> int:
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise InputError("the projects were written by a newer gcnviz; upgrade to open them")
        return version

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"the server cannot use its folder of projects ({cause}); GCNVIZ_HOME must name "
                "a folder that it can write to, on a disk with room"
            ) from error
        except sqlite3.DatabaseError as error:
            raise InputError(
                f"{_DATABASE} under GCNVIZ_HOME is damaged ({error}); put a copy of {_BACKUP} in "
                "its place"
            ) from error


def _megabytes(variable: str, default: float) -> float:
    try:
        return float(os.environ.get(variable, default))
    except ValueError:
        raise InputError(f"{variable} must be a number of megabytes") from None
