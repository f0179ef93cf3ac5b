"""What was done about damage, in counts that a person can check against the picture."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gcnviz.core.edges import Edges, Theta
from gcnviz.core.origins import Origins
from gcnviz.core.phrases import count_of

_DOUBTED_BELOW = 0.5


def doubted(theta: Theta) -> Theta:
    """The given edges under half the θ of the strongest, weakest first. LDS+ may scale them all."""
    strongest = theta.values[theta.given].max(initial=0)
    return theta[theta.values < _DOUBTED_BELOW * strongest].weakest_given()


@dataclass(frozen=True, eq=False)
class Repair:
    origins: Origins
    removed: Edges
    proposed: Edges
    """As many as damage deleted, since a graph does not tell how many it lacks."""

    @classmethod
    def by(cls, theta: Theta, origins: Origins) -> "Repair":
        return cls(origins, doubted(theta), theta.strongest_new(len(origins.deleted)))

    @cached_property
    def edges(self) -> Edges:
        """The repaired graph. A proposed link weighs as much as a usual edge."""
        start = self.origins.start
        weights = np.full(len(self.proposed), np.median(start.values), np.float32)
        return (start - self.removed) | replace(self.proposed, values=weights)

    @property
    def summary(self) -> str:
        """Empty if there was no damage."""
        random, deleted = self.origins.random, self.origins.deleted
        sentences = []
        if len(random) and not len(self.removed):
            sentences.append(f"It removed none of the {count_of(len(random), 'random edge')}.")
        elif len(random):
            caught, real = len(self.removed & random), len(self.origins.start) - len(random)
            sentences.append(
                f"It removed {_part(caught, len(random), 'random edge')}, and with them "
                f"{_part(len(self.removed) - caught, real, 'real edge')}."
            )
        if len(deleted):
            sentences.append(
                f"It put back {_part(len(self.proposed & deleted), len(deleted), 'deleted edge')} "
                f"among its {count_of(len(self.proposed), 'likeliest proposal')}."
            )
        return " ".join(sentences)


def _part(count: int, total: int, noun: str) -> str:
    return f"{count:,} of the {count_of(total, noun)} ({count / max(total, 1):.0%})"
