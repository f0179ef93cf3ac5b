"""One screen of the lesson. A step has one slide, or several lettered ones."""

from collections.abc import Callable
from dataclasses import dataclass

from gcnviz.ui.derivation.controls import Control
from gcnviz.ui.derivation.scene import Scene


@dataclass(frozen=True)
class Slide:
    """Texts are Markdown, with mathematics between dollar signs. All must fit a projector."""

    number: str
    title: str
    question: str
    equations: tuple[str, ...]
    r"""Lines of LaTeX, in which `\new{...}` marks what differs from the slide before."""
    prose: str
    changed: str
    cost: str
    exercise: str
    answer: str
    working: str
    """The proof or the detail, shown on request with the answer."""
    show: Callable[[Scene], None]
    """Draws the controls, the pictures and the readout."""
    controls: tuple[Control, ...]
    needs_classes: bool = False
    own_graph: bool = False
    """Whether it brings its own graph, and ignores the one chosen."""
    jobs: tuple[str, ...] = ()
    """The names of the background work that it shows."""

    def is_playing(self) -> bool:
        return any(control.is_playing for control in self.controls)
