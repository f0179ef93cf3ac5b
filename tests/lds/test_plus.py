import gcnviz
from gcnviz.structure.prior import feature_prior


def test_theta_starts_on_the_edges_and_weakly_on_feature_neighbours(planted):
    graph = planted()
    run = gcnviz.train(graph, "lds-plus", outer_rate=0, rounds=1, updates=1, progress=False)
    new = run.theta[~run.theta.given]
    assert len(new.values) > graph.node_count
    assert (feature_prior(graph.features)[new.sources, new.targets] == new.values).all()
    assert (run.theta.values[run.theta.given] == 1).all()
