import numpy as np
import pytest

from gcnviz.core.graph import UNKNOWN
from gcnviz.drawing import palette
from gcnviz.ui.graph_view import Colouring, Field, Paint


def drawn(colouring):
    message = Paint(colouring).message()
    return [message["colours"][code] for code in message["codes"]]


@pytest.mark.parametrize("count", [3, 255, 256, 300])
def test_every_class_keeps_its_colour_and_unknown_is_grey(planted, count):
    colouring = Colouring.by_class(np.array([0, count - 1, UNKNOWN]), planted(count, count))
    colours = palette.class_colours(count)
    assert drawn(colouring) == [colours[0], colours[-1], palette.UNDECIDED]


def test_undecided_is_in_the_legend_only_when_some_node_is(planted):
    assert not Colouring.by_class(np.array([0]), planted()).names[-1]
    assert Colouring.by_class(np.array([UNKNOWN]), planted()).names[-1] == "Undecided"


def test_values_are_clipped_to_the_ramp_and_missing_ones_are_grey():
    low, middle, high = palette.diverging(3)
    values = np.array([-5, 0, 1, np.nan, np.inf])
    colouring = Colouring.by_value(values, -1, 1, diverging=True)
    assert drawn(colouring) == [low, middle, high, palette.UNDECIDED, palette.UNDECIDED]
    assert drawn(Colouring.by_value(np.zeros(1), 0, 0, diverging=True)) == [middle]


def test_a_missing_field_points_past_its_values():
    field = Field.percent("Confidence", np.array([0.994, np.nan]))
    (sent,) = Paint(Colouring(np.zeros(2), ["#000000"]), fields=[field]).message()["fields"]
    assert sent["values"][sent["codes"][0]] == "99%"
    assert sent["codes"][1] >= len(sent["values"])


def test_only_a_strength_of_zero_hides_an_edge():
    look = Paint(Colouring(np.zeros(2), ["#000000"]), edge_strength=np.array([0, 1e-6, 1]))
    assert look.message()["edgeStrength"].tolist() == [0, 1, 255]
