import pytest

from gcnviz.core.errors import InputError
from gcnviz.core.graph import edge_list
from gcnviz.datasets import File, load


def _files(contents):
    return [
        File(name, data.encode() if isinstance(data, str) else data)
        for name, data in contents.items()
    ]


@pytest.fixture
def read():
    """Load a graph from {file name: text or bytes}."""
    return lambda contents, **options: load(_files(contents), **options)


@pytest.fixture
def refusal(read):
    """The one-line message with which such files are refused."""

    def message(contents, **options):
        with pytest.raises(InputError) as caught:
            read(contents, **options)
        assert "\n" not in str(caught.value)
        return str(caught.value)

    return message


@pytest.fixture
def edges():
    """The source's own edges as {"a-b": weight}, each named in sorted order."""

    def named(graph):
        return {
            "-".join(sorted([graph.ids[source], graph.ids[target]])): round(float(weight), 4)
            for source, target, weight in zip(*edge_list(graph.own_adjacency), strict=True)
        }

    return named


@pytest.fixture
def classes():
    return lambda graph: dict(zip(graph.ids, graph.class_names(graph.truth), strict=True))
