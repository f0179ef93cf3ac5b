"""Uploaded files, and what the visitor has chosen about them, on their way to a graph."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeVar

from gcnviz import datasets
from gcnviz.api import read_saved
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.labels import default_labels
from gcnviz.datasets import File, Roles, Table, Tables
from gcnviz.datasets.decoding import is_guessed
from gcnviz.datasets.tables.roles import SINGLE_ROLES
from gcnviz.export.saved import Saved

Side = Literal["nodes", "edges"]
_Value = TypeVar("_Value")


@dataclass(frozen=True, eq=False)
class Upload:
    """Files in memory. They are never text, so they cannot name a path or a catalogue graph."""

    files: tuple[File, ...]

    @cached_property
    def guessed(self) -> tuple[File, ...]:
        """The files in a code page, which their bytes suggest but cannot prove."""
        return tuple(file for file in self.files if is_guessed(file))

    @cached_property
    def content(self) -> Saved | Graph | Tables | InputError:
        return _attempt(lambda: read_saved(self.files) or datasets.read(self.files))


@dataclass(frozen=True, eq=False)
class Draft:
    """Every change gives a new draft. Faults are values, so that the page can show all else."""

    upload: Upload = Upload(())
    nodes: Mapping[str, str] = field(default_factory=dict)
    edges: Mapping[str, str] = field(default_factory=dict)
    """The roles that the visitor has chosen. They outlast a change of files."""
    classless: bool = False
    derived_edges: tuple[str, ...] | None = None
    add_absent_nodes: bool | None = None
    swapped: bool = False

    def adding(self, files: list[File]) -> "Draft":
        """A file takes the place of an earlier one of the same name."""
        by_name = {file.name: file for file in (*self.upload.files, *files)}
        return replace(self, upload=Upload(tuple(by_name.values())))

    def with_encoding(self, encoding: str | None) -> "Draft":
        guessed = {file.name for file in self.upload.guessed}
        files = (
            replace(f, encoding=encoding) if f.name in guessed else f for f in self.upload.files
        )
        return replace(self, upload=Upload(tuple(files)))

    def without(self, name: str) -> "Draft":
        files = tuple(file for file in self.upload.files if file.name != name)
        return replace(self, upload=Upload(files)) if files else Draft()

    def with_role(self, side: Side, column: str, role: str) -> "Draft":
        """A role that only one column can have is taken from any other."""
        chosen = {
            name: each
            for name, each in getattr(self, side).items()
            if each != role or role not in SINGLE_ROLES
        } | {column: role}
        if side == "edges":
            return replace(self, edges=chosen)
        # Setting the class column aside must not promote the next guess.
        classless = role != "class" and (self.classless or column == self.class_column)
        return replace(self, nodes=chosen, classless=classless)

    def with_class_column(self, column: str | None) -> "Draft":
        if column is not None:
            return self.with_role("nodes", column, "class")
        chosen = {name: role for name, role in self.nodes.items() if role != "class"}
        return replace(self, nodes=chosen, classless=True)

    @cached_property
    def tables(self) -> Tables | None:
        content = self.upload.content
        if not isinstance(content, Tables):
            return None
        return datasets.swapped(content) if self.swapped else content

    @cached_property
    def roles(self) -> Roles | InputError:
        tables = self.tables
        if tables is None:
            return Roles()
        return _attempt(
            lambda: datasets.propose(
                tables,
                class_column="" if self.classless else None,
                node_columns=_present(self.nodes, tables.nodes),
                edge_columns=_present(self.edges, tables.edges),
            )
        )

    @property
    def class_column(self) -> str | None:
        roles = self.roles.nodes if isinstance(self.roles, Roles) else {}
        return next((name for name, role in roles.items() if role == "class"), None)

    @cached_property
    def outcome(self) -> Saved | InputError:
        """The graph with its labels, or what stands in the way."""
        content = self.upload.content
        made = _attempt(self._build) if isinstance(content, Tables) else content
        return Saved(made, default_labels(made, seed=0)) if isinstance(made, Graph) else made

    def _build(self) -> Graph | InputError:
        if isinstance(self.roles, InputError):
            return self.roles
        assert self.tables is not None
        kinds = self.derived_edges
        return datasets.build(
            self.tables,
            # Opening the graph is what confirms the class column.
            replace(self.roles, class_is_guessed=False),
            derived_edges=kinds and [k for k in kinds if k in datasets.derivable(self.roles)],
            add_absent_nodes=self.add_absent_nodes,
        )


def _present(chosen: Mapping[str, str], table: Table | None) -> dict[str, str]:
    columns = () if table is None else table.columns
    return {name: role for name, role in chosen.items() if name in columns}


def _attempt(work: Callable[[], _Value]) -> _Value | InputError:
    try:
        return work()
    except InputError as error:
        return error
