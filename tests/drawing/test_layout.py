from dataclasses import replace

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
from scipy.spatial import Delaunay, KDTree
from scipy.spatial.distance import pdist

from gcnviz.core.graph import UNKNOWN, Graph
from gcnviz.drawing.layout import cluster_centres, embed, layout
from gcnviz.drawing.layout.mesh import Mesh


def bare(network):
    count = len(network)
    return Graph(
        name="bare",
        ids=np.arange(count).astype(str).astype(object),
        adjacency=nx.to_scipy_sparse_array(network, dtype=np.float32),
        features=sp.csr_array((count, 0), dtype=np.float32),
        classes=(),
        truth=np.full(count, UNKNOWN),
    )


def purity(positions, truth):
    _, nearest = KDTree(positions).query(positions, k=range(2, 7))
    return (truth[nearest] == truth[:, None]).mean()


AWKWARD = {
    "two apart": nx.empty_graph(2),
    "one edge": nx.path_graph(2),
    "triangle": nx.complete_graph(3),
    "no edges": nx.empty_graph(700),
    "small clique": nx.complete_graph(40),
    "large clique": nx.complete_graph(130),
    "small star": nx.star_graph(60),
    "large star": nx.star_graph(2000),
    "long path": nx.path_graph(300),
    "equal halves": nx.disjoint_union(nx.cycle_graph(150), nx.cycle_graph(150)),
    "cliques and stars": nx.disjoint_union_all([nx.complete_graph(20), nx.star_graph(30)] * 4),
    "thousands of pieces": nx.gnm_random_graph(6000, 2400, seed=0),
    "giant and dust": nx.gnm_random_graph(1500, 1300, seed=0),
}


@pytest.mark.parametrize("name", AWKWARD)
def test_nodes_fill_the_unit_square_without_overlap(name):
    positions = layout(bare(AWKWARD[name]))
    assert positions.dtype == np.float32
    assert positions.shape == (len(AWKWARD[name]), 2)
    assert positions.min() == pytest.approx(0, abs=1e-6)
    assert positions.max() == pytest.approx(1, abs=1e-6)
    gaps = KDTree(positions).query(positions, k=2)[0][:, 1]
    assert gaps.min() > 0.3 * np.median(gaps)
    assert np.median(gaps) > 0.05 / len(positions) ** 0.5


def test_one_node_sits_in_the_middle():
    assert layout(bare(nx.empty_graph(1))).tolist() == [[0.5, 0.5]]


@pytest.mark.parametrize("size", [20, 200])
def test_communities_come_apart(size):
    network = nx.planted_partition_graph(4, size, 7 / size, 0.15 / size, seed=0)
    assert purity(layout(bare(network)), np.arange(4 * size) // size) > 0.9


def test_classes_and_global_seeds_change_nothing(planted):
    graph = planted(node_count=400)
    first = layout(graph)
    np.random.seed(1)  # noqa: NPY002
    assert np.array_equal(first, layout(replace(graph, truth=np.zeros_like(graph.truth))))


def test_teaching_graphs_keep_their_shapes():
    path = layout(bare(nx.path_graph(15)))
    assert np.ptp(path[:, 1]) < 0.02
    assert np.ptp(np.diff(path[:, 0])) < 0.01
    ring = layout(bare(nx.cycle_graph(16)))
    assert np.ptp(np.linalg.norm(ring - 0.5, axis=1)) < 0.01
    grid = layout(bare(nx.grid_2d_graph(6, 6)))
    assert np.abs(grid * 5 - np.rint(grid * 5)).max() < 0.15


def test_small_components_surround_the_largest():
    giant = nx.connected_watts_strogatz_graph(600, 4, 0.3, seed=0)
    positions = layout(bare(nx.disjoint_union_all([giant, *[nx.path_graph(2)] * 80])))
    main, rest = positions[:600], positions[600:]
    assert (Delaunay(main).find_simplex(rest) < 0).all()
    quadrants = np.bincount((rest > main.mean(axis=0)) @ [1, 2], minlength=4)
    assert quadrants.min() > 0.15 * len(rest)


def test_isolated_nodes_face_the_class_whose_features_they_share(planted):
    graph = planted(node_count=450)
    joined = sp.diags_array((np.arange(450) < 360).astype(np.float32))
    adjacency = (joined @ graph.adjacency @ joined).tocsr()
    positions = layout(replace(graph, adjacency=adjacency))
    centres = [positions[:360][graph.truth[:360] == each].mean(axis=0) for each in range(3)]
    _, nearest = KDTree(centres).query(positions[360:])
    assert (nearest == graph.truth[360:]).mean() > 0.6


def test_without_edges_the_features_decide(planted):
    graph = planted(node_count=300)
    edgeless = replace(graph, adjacency=sp.csr_array((300, 300), dtype=np.float32))
    assert purity(layout(edgeless), graph.truth) > 0.6


@pytest.mark.parametrize("width", [8, 40])
def test_embed_groups_like_vectors_and_survives_zero_rows(width):
    rng = np.random.default_rng(0)
    truth = np.arange(400) % 4
    vectors = 3 * np.eye(width)[truth] + rng.normal(0, 0.4, (400, width))
    vectors[:10] = 0
    positions = embed(vectors)
    assert pdist(positions).min() > 0
    assert purity(positions[10:], truth[10:]) > 0.95


def test_mesh_repulsion_matches_the_sum_over_all_pairs():
    points = (np.random.default_rng(0).normal(0, 2, (500, 2)) @ [1, 1j]).astype(np.complex64)
    apart = points[:, None] - points
    q = 1 / (1 + np.abs(apart) ** 2)
    exact = (q**2 * apart).sum(axis=1) / q.sum()
    error = Mesh(128).repulsion(points) - exact
    assert np.linalg.norm(error) < 0.03 * np.linalg.norm(exact)


def test_a_cluster_is_named_at_its_crowd_and_not_its_mean():
    crowd = np.random.default_rng(0).normal(0.2, 0.01, (30, 2))
    positions = np.vstack([crowd, np.linspace([0.7, 0.7], [1, 1], 20), [[0.5, 0.1], [0, 1]]])
    centres = cluster_centres(positions, np.array([0] * 50 + [2, UNKNOWN]))
    assert list(centres) == [0, 2]
    assert centres[0] == pytest.approx([0.2, 0.2], abs=0.02)
    assert centres[2] == pytest.approx([0.5, 0.1])
