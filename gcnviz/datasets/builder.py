"""The one place where a Graph is made, whatever it was read from."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.featuriser import Featuriser
from gcnviz.core.graph import Graph, Role, Split, encode_classes, undirected
from gcnviz.core.phrases import count_of, quoted
from gcnviz.features.scaling import Matrix, fit_matrix

Choice = int | str | None
"""One of a source's splits, by its number from 0 or by its name."""


def build_graph(
    name: str,
    ids: Iterable[object],
    sources: np.ndarray,
    targets: np.ndarray,
    *,
    weights: np.ndarray | None = None,
    matrix: Matrix | None = None,
    features: sp.csr_array | None = None,
    featuriser: Featuriser | None = None,
    feature_names: Sequence[str] | None = None,
    classes: Iterable[object] | None = None,
    titles: np.ndarray | None = None,
    attributes: pd.DataFrame | None = None,
    split: Split | None = None,
    notes: Iterable[str] = (),
) -> Graph:
    """Check the parts against each other and join them.

    `sources` and `targets` are positions in `ids`. Give either a raw `matrix`, or `features`
    that are already scaled. `classes` has a name for each node, or None.
    """
    text_ids = pd.Index([str(each) for each in ids], dtype=object)
    size = len(text_ids)
    if not size:
        raise InputError(f"{name}: there are no nodes")
    limits.NODES.check(size, name)
    limits.EDGES.check(len(sources), name)
    if text_ids.has_duplicates:
        raise InputError(f"{name}: two nodes have the id {text_ids[text_ids.duplicated()][0]!r}")
    _check_edges(name, size, sources, targets, weights)

    if matrix is not None:
        numbers, features, scaling = fit_matrix(matrix, name)
        featuriser, notes = Featuriser(numbers=numbers), [*scaling, *notes]
    features = sp.csr_array((size, 0), dtype=np.float32) if features is None else features
    class_names, truth = encode_classes([None] * size if classes is None else classes)
    limits.CLASSES.check(len(class_names), name)
    lengths = {
        "rows of features": features.shape[0],
        "classes": len(truth),
        "split entries": size if split is None else len(split.roles),
    }
    for what, length in lengths.items():
        if length != size:
            raise InputError(f"{name}: there are {length:,} {what} for {count_of(size, 'node')}")
    if feature_names is not None and len(feature_names) != features.shape[1]:
        feature_names = None

    adjacency = undirected(sources, targets, size, weights)
    return Graph(
        name=name,
        ids=text_ids.to_numpy(),
        adjacency=adjacency,
        features=features,
        classes=class_names,
        truth=truth,
        titles=titles,
        feature_names=None if feature_names is None else tuple(feature_names),
        attributes=pd.DataFrame(index=range(size)) if attributes is None else attributes,
        split=split,
        featuriser=featuriser,
        notes=(*notes, *_edge_notes(size, sources, targets, weights, adjacency.nnz // 2)),
    )


def split_from_masks(
    name: str, masks: dict[Role, np.ndarray], size: int, choice: Choice = None
) -> Split | None:
    """The split that boolean masks describe. Of several side by side, the chosen one."""
    count = max((mask.size // size for mask in masks.values() if mask.ndim == 2), default=1)
    if choice is not None and (Role.TRAIN not in masks or choice not in range(count)):
        has = f"splits 0 to {count - 1}" if count > 1 else "none to choose from"
        raise InputError(f"{name}: there is no split {quoted(choice)}; it has {has}")
    if Role.TRAIN not in masks:
        return None
    roles = np.zeros(size, np.uint8)
    split_name = "The source's split"
    for role, mask in masks.items():
        if mask.ndim == 2 and size in mask.shape:
            mask = mask if mask.shape[1] == size else mask.T
            split_name = f"Split {choice or 0} of the source's splits 0 to {count - 1}"
            mask = mask[int(choice or 0) % len(mask)]
        if mask.shape != (size,) or not np.isin(mask, (0, 1)).all():
            raise InputError(
                f"{name}: the {role.name.lower()} mask must hold true or false for each of the "
                f"{count_of(size, 'node')}"
            )
        shared = np.flatnonzero((mask != 0) & (roles != Role.NONE))
        if len(shared):
            other = Role(roles[shared[0]]).name.lower()
            raise InputError(
                f"{name}: node {shared[0]} is in both the {other} and the {role.name.lower()} mask"
            )
        roles[mask != 0] = role
    return split_of(roles, split_name)


def split_of(roles: np.ndarray, name: str) -> Split | None:
    """No split if nothing is trained on. If no node is marked for testing, all the rest are."""
    if Role.TRAIN not in roles:
        return None
    if Role.TEST not in roles:
        roles = np.where(roles == Role.NONE, Role.TEST, roles)
    return Split(name, roles.astype(np.uint8))


def _check_edges(
    name: str, size: int, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray | None
) -> None:
    outside = (np.minimum(sources, targets) < 0) | (np.maximum(sources, targets) >= size)
    if outside.any():
        edge = outside.argmax()
        raise InputError(
            f"{name}, edge {edge + 1}: it joins nodes {sources[edge]} and {targets[edge]}, but the "
            f"nodes are numbered 0 to {size - 1}"
        )
    if weights is None:
        return
    if weights.shape != sources.shape:
        raise InputError(f"{name}: there are {weights.size:,} weights for {len(sources):,} edges")
    unusable = ~((weights >= 0) & (weights <= np.finfo(np.float32).max))
    if unusable.any():
        edge = unusable.argmax()
        raise InputError(
            f"{name}, edge {edge + 1}: the weight is {weights[edge]:g}; weights must be finite and "
            "not negative"
        )


def _edge_notes(
    size: int, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray | None, kept: int
) -> list[str]:
    """Account for every listed edge that is not an edge of the graph."""
    loops = sources == targets
    weightless = ~loops & (False if weights is None else weights.astype(np.float32) == 0)
    real = ~loops & ~weightless
    directed = kept
    if real.sum() > kept:
        directed = len(pd.unique(sources[real].astype(np.int64) * size + targets[real]))
    largest = "" if weights is None or (weights == 1).all() else ", keeping the largest weight"
    notes = [
        (real.sum() - directed, "Merged {}" + largest + ".", "repeated edge"),
        (directed - kept, "Merged {} listed in both directions" + largest + ".", "edge"),
        (loops.sum(), "Dropped {}.", "self-loop"),
        (weightless.sum(), "Dropped {} of weight 0.", "edge"),
    ]
    return [text.format(count_of(amount, noun)) for amount, text, noun in notes if amount]
