"""What steps 4 to 6 share: the choice of filter, and a signal before and after it."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from gcnviz.analysis.spectra import FILTERS, Response
from gcnviz.ui.derivation import pictures
from gcnviz.ui.derivation.controls import Control, steps_of
from gcnviz.ui.derivation.scene import Scene

FILTER = Control("filter", "Filter", "low-pass", tuple(FILTERS))
CUT_OFF = Control("at", "Acts at λ =", 0.5, steps_of(0.1, 1.9, 0.1))
FREQUENCIES = np.linspace(0, 2, 201)


def chosen_response() -> Response:
    return FILTERS[FILTER.value](CUT_OFF.value)


def before_and_after(scene: Scene, filtered: np.ndarray, same_scale: bool) -> DeltaGenerator:
    """Draws the scene's signal beside the filtered one, and returns the panel left for a chart."""
    limit = float(np.abs([scene.signal, filtered]).max()) if same_scale else None
    before, after, spare = pictures.panels(1, 1, 1.15)
    with before:
        look = pictures.signal_look(scene.signal, "Before, x", limit)
        pictures.draw(scene, look, "before", narrow=True)
    with after:
        pictures.draw(
            scene, pictures.signal_look(filtered, "After, y", limit), "after", narrow=True
        )
    return spare


def effect(scene: Scene, filtered: np.ndarray) -> dict[str, str]:
    """For the readout. The mean frequency is x'L_sym x / x'x."""

    def mean_frequency(signal: np.ndarray) -> str:
        power = scene.spectrum.transform(signal) ** 2
        return (
            pictures.number(power @ scene.spectrum.values / power.sum()) if power.any() else "none"
        )

    signals = scene.signal, filtered
    return {
        "mean frequency:": " → ".join(map(mean_frequency, signals)),
        "length:": " → ".join(pictures.number(float(np.linalg.norm(each))) for each in signals),
    }
