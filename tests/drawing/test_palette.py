import re

import numpy as np
from scipy.spatial.distance import pdist

from gcnviz.drawing import palette


def luminance(colours):
    rgb = np.array([list(bytes.fromhex(colour[1:])) for colour in colours]) / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722]


def test_class_colours_never_repeat_or_change():
    many = palette.class_colours(300)
    assert len(set(many)) == 300
    assert all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in many)
    for count in (0, 1, 7, 31):
        assert palette.class_colours(count) == many[:count]


def test_thirty_classes_stand_out_from_each_other_and_from_both_themes():
    colours = palette.class_colours(30)
    assert pdist([list(bytes.fromhex(colour[1:])) for colour in colours]).min() > 25
    assert (1.05 / (luminance(colours) + 0.05)).min() > 1.6
    assert ((luminance(colours) + 0.05) / 0.06).min() > 2.3


def test_no_class_comes_near_the_colour_of_learned_edges():
    learned, *classes = (
        list(bytes.fromhex(colour[1:])) for colour in (palette.LEARNED, *palette.class_colours(300))
    )
    assert np.linalg.norm(np.subtract(classes, learned), axis=1).min() > 90


def test_ramps_read_in_greyscale():
    assert (np.diff(luminance(palette.sequential(9))) > 0).all()
    assert luminance(palette.diverging(9)).argmax() == 4
