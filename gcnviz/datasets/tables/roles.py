"""What each column is for: proposed from its name and values, unless the user says otherwise."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import encode_classes
from gcnviz.core.phrases import listed, quoted
from gcnviz.datasets.literature.lists import Splitter
from gcnviz.datasets.tables import headers
from gcnviz.datasets.tables.classes import class_names, names_rows, restates
from gcnviz.datasets.tables.numerals import is_number
from gcnviz.datasets.tables.pairing import Ends, edge_ends, id_column
from gcnviz.datasets.tables.table import Column, Table, Tables

NODE_ROLES = {
    "id": "Names the node; edges and references point to it",
    "class": "What is predicted; blank means unlabelled",
    "title": "Shown on the node, and its words are features",
    "name": "Shown on the node only",
    "text": "Its words are features",
    "references": "A list of ids, each of which makes an edge",
    "split": "Train, validation or test",
    "number": "A feature, standardised",
    "category": "A feature for each different value",
    "ignore": "Kept beside the results, but not learned from",
}
EDGE_ROLES = {
    "source": "One end of the edge",
    "target": "The other end",
    "weight": "How strong the edge is",
    "ignore": "Not used",
}
FEATURE_ROLES = ("title", "text", "number", "category")
SINGLE_ROLES = ("id", "class", "split", "source", "target", "weight")
MOST_CATEGORIES = 100
PROSE_WORDS = 5
"""Values of this many words, on average, are text."""
YEAR_1973 = 1e8
"""Whole numbers past this, in a column with no name, are Unix times."""

RESTATES_CLASS = "it restates the class"
RESTATES_ID = "it restates the id"


@dataclass(frozen=True)
class Roles:
    """A role for every column of the two tables."""

    nodes: dict[str, str] = field(default_factory=dict)
    edges: dict[str, str] = field(default_factory=dict)
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each node column that the user did not rule out is not a feature."""
    class_is_guessed: bool = False


def propose(
    tables: Tables,
    *,
    class_column: str | None = None,
    node_columns: Mapping[str, str] | None = None,
    edge_columns: Mapping[str, str] | None = None,
) -> Roles:
    """The roles given, and proposals for the other columns. A `class_column` of "" means none."""
    chosen = dict(node_columns or {}) | ({class_column: "class"} if class_column else {})
    edges = _edge_roles(tables, _checked(tables.name, tables.edges, "edge", edge_columns or {}))
    roles = _checked(tables.name, tables.nodes, "node", chosen)
    if tables.nodes is None:
        return Roles(edges=edges)

    ends = None
    if tables.edges is not None:
        source, target = (with_role(tables.edges, edges, role)[0] for role in ("source", "target"))
        ends = source, target
    proposal = _Proposal(tables.nodes, roles, ends)
    guess = class_column is None and "class" not in roles.values()
    proposal.assign_all(guess_class=guess)
    ordered = {name: roles[name] for name in tables.nodes.columns}
    return Roles(ordered, edges, proposal.left_out, guess and "class" in roles.values())


def with_role(table: Table, roles: Mapping[str, str], *wanted: str) -> list[Column]:
    return [table.columns[name] for name, role in roles.items() if role in wanted]


def class_candidates(table: Table) -> list[Column]:
    """The columns whose values could be classes."""
    return [
        column
        for column in table.columns.values()
        if 0 < column.distinct <= limits.CLASSES.most
        and not (names_rows(column) or column.has_fractions)
    ]


def _checked(name: str, table: Table | None, kind: str, given: Mapping[str, str]) -> dict[str, str]:
    if table is None:
        if given:
            raise InputError(f"{name}: there is no {kind} table, so no column {listed(given)}")
        return {}
    allowed = NODE_ROLES if kind == "node" else EDGE_ROLES
    roles = {table.find(column).name: role for column, role in given.items()}
    for role in set(roles.values()):
        holders = [column for column in roles if roles[column] == role]
        if role not in allowed:
            raise InputError(
                f"{quoted(role)} is not a role for {kind} columns: {', '.join(allowed)}"
            )
        if role in SINGLE_ROLES and len(holders) > 1:
            raise InputError(f"{table.where}: only one of {listed(holders)} can be the {role}")
    return roles


def _edge_roles(tables: Tables, roles: dict[str, str]) -> dict[str, str]:
    table = tables.edges
    if table is None:
        return {}
    ends = edge_ends(table, tables.nodes) or ()
    for role, preferred in (("source", ends), ("target", ends[::-1])):
        if role not in roles.values():
            free = [column for column in preferred if column.name not in roles]
            if not free:
                raise InputError(f"{table.where}: no column is the {role} of each edge")
            roles[free[0].name] = role
    if "weight" not in roles.values():
        for column in _weights(table):
            if column.name not in roles:
                roles[column.name] = "weight"
                break
    return {name: roles.get(name, "ignore") for name in table.columns}


def _weights(table: Table) -> list[Column]:
    named = [c for c in table.named(headers.WEIGHT) if c.is_numeric or c.key == "weight"]
    unnamed = table.named(("column3", "v3"))
    named += [c for c in table.named(headers.SIMILARITY) if _is_strength(c)]
    return named + [c for c in unnamed if c.is_numeric and not (c.numbers > YEAR_1973).all()]


def _is_strength(column: Column) -> bool:
    numbers = column.is_numeric and all(map(is_number, filter(None, column.values)))
    return numbers and not any(value.startswith(("-", "−")) for value in column.values)


class _Proposal:
    """Fills in `roles` for the node columns that have none yet."""

    def __init__(self, table: Table, roles: dict[str, str], ends: Ends | None) -> None:
        self.table, self.roles, self.ends = table, roles, ends
        self.left_out: dict[str, str] = {}
        self.is_result = len(table.named(headers.RESULTS[:2])) == 2

    def free(self, words: tuple[str, ...] | None = None) -> list[Column]:
        columns = self.table.columns.values() if words is None else self.table.named(words)
        return [column for column in columns if column.name not in self.roles]

    def give(self, role: str, candidates: list[Column]) -> None:
        """Give the role to the first free candidate, unless a column already has it."""
        free = [column for column in candidates if column.name not in self.roles]
        if free and role not in self.roles.values():
            self.roles[free[0].name] = role

    def having(self, *roles: str) -> list[Column]:
        return with_role(self.table, self.roles, *roles)

    def assign_all(self, guess_class: bool) -> None:
        self.give("id", [ids] if (ids := id_column(self.table, self.ends)) else [])
        self.give("split", [c for c in self.free() if _names_split(c) and holds_roles(c)])
        self.give("references", [c for c in self.free(headers.REFERENCES) if self.lists_ids(c)])
        self.give("title", [c for c in self.free(headers.TITLE) if _varies(c) and not c.is_numeric])
        for column in self.free(headers.TEXT):
            if column.filled and not column.is_numeric and _varies(column):
                self.roles[column.name] = "text"
        self.assign_name()
        if self.ends is None and not self.having("references"):
            self.give("references", [c for c in self.free() if self.names_other_rows(c)])
        if guess_class:
            self.give("class", self.class_guesses())
        if not self.having("title", "text"):
            for column in self.free():
                if column.words >= PROSE_WORDS and _varies(column) and not column.is_vector:
                    self.roles[column.name] = "text"
        has_text = bool(self.having("title", "text"))
        for column in self.free():
            reason = self.objection(column, has_text)
            self.roles[column.name] = (
                "ignore"
                if reason
                else "number"
                if column.is_numeric or column.is_vector
                else "category"
            )
            if reason:
                self.left_out[column.name] = reason

    def assign_name(self) -> None:
        names = [column for column in self.free(headers.NAME) if _holds_names(column)]
        if names and not self.having("title", "name"):
            is_paper = self.having("references", "text") and names[0].words >= 2
            self.give("title" if is_paper or names[0].words >= PROSE_WORDS else "name", names)

    def lists_ids(self, column: Column) -> bool:
        """`citations` and `references` are as often counts as lists."""
        if not all(value.isdecimal() for value in column.sample):
            return True
        ids = self.having("id")
        is_count = column.key in ("citations", "cites", "cr") or not ids
        return not is_count and set(column.sample) <= set(ids[0].values)

    def names_other_rows(self, column: Column) -> bool:
        """Whether it lists the ids or DOIs of other rows, whatever it is called."""
        if column.is_numeric or column.is_vector or re.search("related|similar|ids?$", column.key):
            return False
        if not any(re.search("[;|]", cell) for cell in column.sample) or column.words > 100:
            return False
        splitter = Splitter(column.sample)
        works = {work.lower() for cell in column.sample for work in splitter.split(cell)}
        names = (c for c in (*self.having("id"), *self.table.named(("doi",))) if not c.counts_rows)
        return any(2 * len(works & {*map(str.lower, c.values)}) > len(works) for c in names)

    def class_guesses(self) -> list[Column]:
        usable = [c for c in class_candidates(self.table) if c.name not in self.roles]
        # A column called `class` is the class, even if it must then be refused.
        named = [
            column
            for column in self.free(headers.CLASS)
            if column.key == "class" or (column in usable and not self.is_coordinate(column))
        ]
        if named or self.is_result:
            return named
        groups = [
            c for c in usable if c.distinct > 1 and (_repeats(c) or 2 * c.filled <= len(c.codes))
        ]
        if not self.table.has_header:
            return groups[-1:]
        groups = [c for c in groups if is_plausible_class(c, bool(self.having("title")))]
        return groups if len(groups) == 1 else []

    def is_coordinate(self, column: Column) -> bool:
        """Whole numbers in `y` are PyTorch Geometric's classes, unless `x` is on the same grid."""
        if column.key != "y" or (self.ends is None and not self.is_result):
            return False
        return any(
            column.has_fractions or not x.has_fractions
            for x in self.table.named(("x",))
            if x.is_numeric
        )

    def is_drawing(self, column: Column) -> bool:
        """In a plain table, x and size are measurements unless a colour stands beside them."""
        if column.key not in headers.DRAWING or (column.is_vector and column.key != "pos"):
            return False
        if self.is_result or self.ends is None:
            return self.is_result
        if column.key == "x" and any(y.key == "y" for y in self.having("class")):
            return False
        return self.table.unit != "row" or bool(self.table.named(headers.COLOURS))

    def objection(self, column: Column, has_text: bool) -> str | None:
        """Why a column should not be a feature."""
        if column.distinct < 2 and not (column.distinct and column.blank.any()):
            return "it is the same for every node"
        if self.restates_class(column):
            return RESTATES_CLASS
        if self.is_result and (
            column.key in headers.RESULTS or column.name.startswith(("p_", "p("))
        ):
            return "it is an earlier result"
        if column.key in headers.MASKS or holds_roles(column):
            return "it is part of the split"
        if self.is_drawing(column):
            return "it only says how to draw the node"
        if self.restates_id(column):
            return RESTATES_ID
        if has_text:
            return "the text is used alone"
        if not (column.is_numeric or column.is_vector):
            few = column.distinct <= MOST_CATEGORIES and not names_rows(column)
            return None if few else "it has too many different values"
        try:
            _ = column.numbers
        except InputError as error:
            return f"on {str(error).removeprefix(self.table.where + ', ').replace(':', ',', 1)}"
        return None

    @cached_property
    def classes(self) -> list[tuple[tuple[str, ...], np.ndarray]]:
        return [encode_classes(class_names(column)[0]) for column in self.having("class")]

    def restates_class(self, column: Column) -> bool:
        return any(restates(column, *classes) for classes in self.classes)

    def restates_id(self, column: Column) -> bool:
        if not column.is_unique or column.has_fractions:
            return False
        if re.search(r"(\b|_)(?i:id|index)\b|[a-z]I[dD]$", column.name):
            return True
        digits = [
            [re.sub(r"\D", "", v).lstrip("0") for v in c.sample]
            for c in (column, *self.having("id"))
        ]
        return (len(self.table) > 3 and column.counts_rows) or (
            any(digits[0]) and digits[0] in digits[1:]
        )


def _names_split(column: Column) -> bool:
    """`split`, or one of several such as `split_0`."""
    return column.key.rstrip("0123456789") in headers.SPLIT


def holds_roles(column: Column) -> bool:
    roles = [headers.ROLES.get(headers.key(value)) for value in column.sample]
    return any(roles) and (column.key == "split" or None not in roles)


def _holds_names(column: Column) -> bool:
    """`label` is a display name to Gephi and in graph files, but in tables often the class."""
    if names_rows(column) or (_varies(column) and column.distinct > 30):
        return True
    may_be_class = column.key == "label" and column.table.unit == "row" and not column.is_unique
    return column.distinct == column.filled > 0 and not may_be_class


def is_plausible_class(column: Column, of_papers: bool) -> bool:
    """For a column that is not named as a class would be."""
    if (
        column.key in (*headers.DRAWING, *headers.MASKS)
        or column.distinct < 2
        or holds_roles(column)
    ):
        return False
    if of_papers and (headers.is_bibliographic(column.name) or not _repeats(column)):
        return False
    is_topic = of_papers and column.key.endswith(("topic", "field"))
    return is_topic or _holds_plain_names(column)


def _holds_plain_names(column: Column) -> bool:
    """Not numbers, prose, addresses or lists."""
    marked = any("://" in value or "|" in value or "; " in value for value in column.sample)
    return column.words < PROSE_WORDS and not (marked or column.is_numeric)


def _repeats(column: Column) -> bool:
    return 2 * column.distinct <= column.filled


def _varies(column: Column) -> bool:
    return not _repeats(column) or column.distinct > MOST_CATEGORIES
