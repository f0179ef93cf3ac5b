import numpy as np
import scipy.sparse as sp

from gcnviz.drawing.regions import regions, words_held

NO_FEATURES = sp.csr_array((1600, 0), dtype=np.float32)


def named(titles, positions):
    return regions(positions, *words_held(NO_FEATURES, None, np.array(titles, object)))


def test_regions_take_the_words_that_set_them_apart_in_more_detail_at_each_level():
    positions = np.random.default_rng(0).random((1600, 2))
    topics = [f"topic{'abcdefgh'[int(8 * x)]}" for x, _ in positions]
    titles = [f"{topic[::-1]} visualization of the data" for topic in topics]
    found = named(titles, positions)
    for region in found:
        column = "abcdefgh".index(region.name[0])
        assert abs(region.x - (column + 0.5) / 8) < 0.15
        assert "visualization" not in region.name
    spacings = [region.spacing for region in found]
    assert spacings == sorted(spacings, reverse=True) and len(set(spacings)) == 3
    assert found == named(titles, positions)


def test_one_word_is_not_given_in_two_forms():
    positions = np.repeat([[0.0, 0.0], [1.0, 1.0]], 800, axis=0)
    found = named(["mesh meshes smoothing"] * 800 + ["flow"] * 800, positions)
    assert {region.name for region in found} == {"mesh, smoothing", "flow"}


def test_a_graph_without_words_has_no_names():
    positions = np.zeros((1600, 2))
    assert named([None] * 1600, positions) == named(["same title"] * 1600, positions) == []
    assert regions(positions, *words_held(NO_FEATURES, None, None)) == []
