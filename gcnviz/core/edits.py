"""What a person has changed in a graph, kept apart from what its source says."""

from collections.abc import Mapping
from dataclasses import dataclass, field

BY_HAND = "by hand"
"""The kind of an edge that a person drew."""


@dataclass(frozen=True)
class Edits:
    """Nodes are named by id, so edits outlive a new version of the source.

    Those that name a node which the graph lacks have no effect until it comes back.
    """

    classes: Mapping[str, str | None] = field(default_factory=dict)
    """The class assigned to each id, in place of the source's. None makes it unknown."""
    renames: Mapping[str, str] = field(default_factory=dict)
    """The name that each of the source's classes now goes by."""
    edges: Mapping[tuple[str, str], bool] = field(default_factory=dict)
    """True where an edge was drawn and False where one was cut, with the two ids sorted."""
