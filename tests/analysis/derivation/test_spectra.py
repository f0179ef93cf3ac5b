"""What steps 3 to 6 of the Derivation page state."""

import numpy as np
import pytest
from numpy.polynomial import Chebyshev
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import connected_components

import gcnviz
from gcnviz.analysis.excerpt import excerpt
from gcnviz.analysis.spectra import (
    FILTERS,
    Spectrum,
    chebyshev_filtered,
    chebyshev_fit,
    has_bipartite_component,
)
from gcnviz.core.graph import edge_list
from gcnviz.core.hops import hops_from
from gcnviz.datasets.catalogue import toys
from gcnviz.models import operators
from gcnviz.models.propagation import PROPAGATIONS


def spectrum_of(adjacency):
    return Spectrum.of(operators.normalized_laplacian(adjacency.astype(np.float64)))


def layer(name, adjacency, signal, weights):
    model = PROPAGATIONS[name]
    return model.mix(model.operator(adjacency), np.outer(signal, weights))[:, 0]


def test_the_waves_are_an_orthonormal_basis_with_frequencies_from_0_to_2(adjacency):
    spectrum = spectrum_of(adjacency)
    waves, values = spectrum.vectors, spectrum.values
    assert_allclose(waves.T @ waves, np.eye(len(values)), atol=1e-12)
    matrix = operators.normalized_laplacian(adjacency).toarray()
    for power in (1, 3):
        assert_allclose(
            waves * values**power @ waves.T, np.linalg.matrix_power(matrix, power), atol=1e-11
        )
    assert values.min() > -1e-12 and values.max() < 2 + 1e-12


def test_a_frequency_is_the_roughness_of_its_wave_over_root_degrees(adjacency):
    linked = np.flatnonzero(adjacency.sum(axis=1))
    adjacency = adjacency[linked][:, linked]
    root = np.sqrt(adjacency.sum(axis=1))
    assert_allclose(
        operators.normalized_laplacian(adjacency).toarray(),
        operators.laplacian(adjacency).toarray() / np.outer(root, root),
        atol=1e-12,
    )
    spectrum, (sources, targets, weights) = spectrum_of(adjacency), edge_list(adjacency)
    scaled = spectrum.vectors / root[:, None]
    assert_allclose(weights @ (scaled[sources] - scaled[targets]) ** 2, spectrum.values, atol=1e-12)
    assert np.count_nonzero(spectrum.values < 1e-9) == connected_components(adjacency)[0]
    assert_allclose(operators.normalized_laplacian(adjacency) @ root, 0, atol=1e-12)


def test_a_node_with_no_edges_has_frequency_one(adjacency):
    impulses = np.eye(adjacency.shape[0])
    kept = np.isclose(operators.normalized_laplacian(adjacency) @ impulses, impulses).all(axis=0)
    assert (kept == (adjacency.sum(axis=1) == 0)).all()


def test_lambda_max_is_2_exactly_when_a_component_is_bipartite(adjacency, case):
    bipartite, top = "bipartite" in case[0], spectrum_of(adjacency).values[-1]
    assert has_bipartite_component(adjacency) == bipartite
    assert (top > 2 - 1e-9) == bipartite
    assert operators.lambda_max(adjacency) == pytest.approx(top, abs=1e-6)


def test_the_waves_of_the_path_the_grid_and_the_ring():
    path = toys.path().graph.adjacency
    size = path.shape[0]
    cosines = np.cos(np.pi * np.outer(np.arange(size), np.arange(size)) / (size - 1))
    cosines *= np.sqrt(path.sum(axis=1))[:, None]
    overlap = spectrum_of(path).vectors.T @ (cosines / np.linalg.norm(cosines, axis=0))
    assert_allclose(np.abs(overlap), np.eye(size), atol=1e-6)

    grid = toys.grid().graph.adjacency
    last, (sources, targets, _) = spectrum_of(grid).vectors[:, -1], edge_list(grid)
    assert (last[sources] * last[targets] < 0).all()
    assert 1.98 < spectrum_of(toys.ring().graph.adjacency).values[-1] < 1.995


@pytest.mark.parametrize("name", FILTERS)
def test_a_filter_scales_each_wave_by_its_response(adjacency, signal, name):
    spectrum, response = spectrum_of(adjacency), FILTERS[name](0.8)
    assert_allclose(
        spectrum.transform(spectrum.filtered(response, signal)),
        response(spectrum.values) * spectrum.transform(signal),
        atol=1e-12,
    )


def test_the_high_pass_recovers_the_sides_at_homophily_zero():
    graph = toys.block_model(0).graph
    sides = 2.0 * graph.truth - 1
    noisy = sides + np.random.default_rng(0).normal(0, 1, len(sides))
    filtered = spectrum_of(graph.adjacency).filtered(FILTERS["high-pass"](1.8), noisy)
    assert np.mean(np.sign(filtered) == sides) > 0.95 > np.mean(np.sign(noisy) == sides)


def test_chebyshev_polynomials_of_the_scaled_laplacian_stay_within_one(adjacency):
    scaled, identity = operators.scaled_laplacian(adjacency), np.eye(adjacency.shape[0])
    values, waves = np.linalg.eigh(scaled.toarray())
    assert np.abs(values).max() < 1 + 1e-6
    for order in range(6):
        matrix = chebyshev_filtered(adjacency, np.eye(order + 1)[order], identity)
        assert_allclose(matrix, waves * Chebyshev.basis(order)(values) @ waves.T, atol=1e-10)
        assert np.linalg.norm(matrix, 2) < 1 + 1e-4


@pytest.mark.parametrize("order", range(5))
def test_an_impulse_reaches_k_hops_and_no_further(adjacency, order):
    impulse = np.eye(adjacency.shape[0])[0]
    spread = chebyshev_filtered(adjacency, np.linspace(1, 2, order + 1), impulse)
    assert ((spread != 0) == (hops_from(adjacency, np.array([0])) <= order)).all()


@pytest.mark.parametrize("name", FILTERS)
def test_the_chebyshev_filter_converges_within_its_bound(adjacency, signal, name):
    spectrum, response = spectrum_of(adjacency), FILTERS[name](0.8)
    exact, errors = spectrum.filtered(response, signal), []
    for order in (1, 8, 24, 80):
        fit = chebyshev_fit(response, order, operators.lambda_max(adjacency))
        errors.append(np.linalg.norm(chebyshev_filtered(adjacency, fit.coef, signal) - exact))
        worst_gap = np.abs(fit(spectrum.values) - response(spectrum.values)).max()
        assert errors[-1] <= worst_gap * np.linalg.norm(signal) + 1e-10
    assert errors[0] > errors[1] > errors[2]
    assert errors[0] > 0.01 and errors[-1] < 1e-8


def test_the_orders_that_heat_and_the_low_pass_need_on_karate():
    values = spectrum_of(gcnviz.load("karate").adjacency).values

    def order_needed(response):
        fits = (chebyshev_fit(response, order, values[-1]) for order in range(21))
        return [np.abs(fit(values) - response(values)).max() < 0.01 for fit in fits].index(True)

    assert order_needed(FILTERS["heat"](0.5)) == 4
    assert order_needed(FILTERS["low-pass"](0.5)) == 10


def test_first_order_is_a_straight_line_that_can_make_up_for_the_guess_of_2(adjacency, signal):
    a0, a1, spectrum = 0.3, -0.8, spectrum_of(adjacency)
    line = spectrum.filtered(lambda frequency: a0 + a1 * (frequency - 1), signal)
    assert_allclose(layer("first-order", adjacency, signal, [a0, -a1]), line, atol=1e-12)
    slope = 2 * a1 / operators.lambda_max(adjacency)
    assert_allclose(
        layer("first-order", adjacency, signal, [a0 - a1 + slope, -slope]),
        chebyshev_filtered(adjacency, np.array([a0, a1]), signal),
        atol=1e-12,
    )


def test_one_parameter_is_first_order_tied_and_doubles_the_smoothest_wave(adjacency, signal):
    tied = layer("single-parameter", adjacency, signal, [0.7])
    assert_allclose(tied, layer("first-order", adjacency, signal, [0.7, 0.7]), atol=1e-12)
    response = spectrum_of(adjacency).filtered(lambda frequency: 0.7 * (2 - frequency), signal)
    assert_allclose(tied, response, atol=1e-12)
    values = Spectrum.of(operators.single_parameter(adjacency)).values
    assert values[0] > -1e-12 and values[-1] == pytest.approx(2)


def test_a_large_graph_is_refused_whole_and_named_as_a_subgraph():
    pubmed = gcnviz.load("pubmed")
    assert (pubmed.node_count, pubmed.edge_count) == (19_717, 44_324)
    assert round(pubmed.node_count**2 / 1e6) == 389
    with pytest.raises(gcnviz.InputError, match="subgraph"):
        spectrum_of(pubmed.adjacency)
    piece, note = excerpt(pubmed, 150)
    assert piece.node_count == 150 and connected_components(piece.adjacency)[0] == 1
    assert note.startswith("A subgraph of pubmed")
