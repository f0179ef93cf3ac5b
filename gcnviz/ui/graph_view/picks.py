"""Delivers each pick made in the browser exactly once.

Streamlit merges and interrupts reruns, so a single event can be lost. The browser therefore
numbers its picks and resends all that are unconfirmed; every paint confirms those applied so far.
"""

import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from gcnviz.ui.graph_view.geometry import Geometry

Tool = Literal["inspect", "add", "remove", "link", "cut"]


@dataclass(frozen=True, eq=False)
class Pick:
    """Nodes, by position. `inspect` has one, or none after a click on empty space or Esc."""

    tool: Tool
    nodes: np.ndarray
    lasso: bool = False


@dataclass
class Inbox:
    """Remembers how far one view's picks have been applied."""

    view: str = ""
    session: str = field(default_factory=lambda: secrets.token_hex(4))
    applied: int = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def address(self) -> str:
        """Picks under an earlier server's address may have been applied already, so they are
        passed over. The browser resends the unconfirmed ones under this one.
        """
        return f"{self.session} {self.view}"

    def deliver(
        self,
        outbox: Mapping[str, Any] | None,
        geometry: Geometry,
        on_pick: Callable[[Pick], object],
    ) -> None:
        """Apply the picks not yet applied, in order."""
        if not outbox or outbox["address"] != self.address:
            return
        # An interrupted run may still be finishing its callback when the next one starts.
        with self._lock:
            fresh = [pick for pick in outbox["picks"] if pick["number"] > self.applied]
            for pick in fresh:
                nodes = np.array(pick["nodes"], np.int64)
                exist = ((nodes >= 0) & (nodes < len(geometry.ids))).all()
                try:
                    if pick["geometry"] == geometry.key and exist:
                        on_pick(Pick(pick["tool"], nodes, bool(pick.get("lasso"))))
                except Exception:
                    # A pick that fails is not retried. One that Streamlit interrupts is, since
                    # its interruptions do not derive from Exception.
                    self.applied = pick["number"]
                    raise
                self.applied = pick["number"]
