from dataclasses import replace

import numpy as np
import pytest

import gcnviz


def test_a_reason_names_the_shared_neighbours_and_words(planted):
    graph = planted()
    names = tuple(f"word{index}" for index in range(30))
    graph = replace(graph, feature_names=names, titles="Title of " + graph.ids)
    dense, features = graph.adjacency.toarray(), graph.features.toarray()
    one, other = np.argwhere(np.triu(dense @ dense, k=1) == 2)[0]
    reason = gcnviz.score_edges(graph).reason(f"n{one}", f"n{other}")
    assert set(reason.neighbours) == set(np.flatnonzero(dense[one] * dense[other]))
    assert set(reason.words) == {names[i] for i in np.flatnonzero(features[one] * features[other])}
    assert f"2 neighbours ('Title of n{reason.neighbours[0]}'" in reason.text
    assert reason.words[0] in reason.text


def test_the_tables_are_ranked_and_hold_every_given_edge(planted):
    graph = planted()
    scored = gcnviz.score_edges(graph)
    assert list(scored.table) == ["source", "target", "given", "theta", "score"]
    assert len(scored.doubtful) == scored.table["given"].sum() == graph.edge_count
    assert scored.doubtful["score"].is_monotonic_increasing
    assert scored.missing["score"].is_monotonic_decreasing
    assert not scored.missing["given"].any()


def test_no_class_is_read(planted):
    graph = planted()
    unlabelled = planted().with_classes(dict.fromkeys(graph.ids))
    assert gcnviz.score_edges(graph).table.equals(gcnviz.score_edges(unlabelled).table)


@pytest.mark.parametrize(
    ("options", "message"), [({"edges_kept": 0}, "no edges"), ({"edges_added": 9}, "0 to 2")]
)
def test_bad_requests_are_plain_messages(planted, options, message):
    with pytest.raises(gcnviz.InputError, match=message):
        gcnviz.score_edges(planted(), **options)
