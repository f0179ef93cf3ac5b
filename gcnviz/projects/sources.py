"""The unedited graphs of projects: named from the catalogue, or kept as files."""

from gcnviz.core.cache import cached_on_owner
from gcnviz.core.graph import Graph
from gcnviz.core.labels import pick
from gcnviz.datasets import CATALOGUE
from gcnviz.export import saved
from gcnviz.projects import shared
from gcnviz.projects.store import Store


@cached_on_owner
def file_name(source: Graph) -> str:
    return f"graph-{saved.digest(source)}{saved.SUFFIX}"


def file_bytes(source: Graph) -> bytes:
    return saved.to_bytes(saved.Saved(source, pick(source, source.truth[:0])))


def read_source(store: Store, name: str) -> Graph:
    if name in CATALOGUE:
        return shared.catalogue_graph(name)
    return saved.read(store.folder / name).graph
