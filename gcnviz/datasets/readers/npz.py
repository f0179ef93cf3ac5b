"""NumPy `.npz` files, in either of two layouts.

Sparse: `adj_data`, `adj_indices`, `adj_indptr` and `adj_shape`, likewise `attr_*`, and `labels`.
Edge list: `edges`, `node_features` and `node_labels`.
"""

import io
import math
import zipfile
from collections.abc import Mapping

import numpy as np
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.core.phrases import listed, quoted
from gcnviz.datasets.builder import Choice
from gcnviz.datasets.files import DAMAGE, File
from gcnviz.datasets.readers.arrays import MASKS, direction_notes, graph_from_arrays

Arrays = Mapping[str, np.ndarray]


def read(file: File, split: Choice = None) -> Graph:
    try:
        _check_headers(file)
        with np.load(io.BytesIO(file.data), allow_pickle=False) as arrays:
            return _graph(file, arrays, split)
    except InputError:
        raise
    except KeyError as error:
        raise InputError(f"{file.name}: an array is missing ({error.args[0]})") from error
    except (*DAMAGE, ValueError, TypeError) as error:
        raise InputError(f"{file.name}: the file is truncated or damaged ({error})") from error


def _check_headers(file: File) -> None:
    """Refuse oversized arrays, and pickled ones that the graph needs, without reading them."""
    declared, pickled = 0, []
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        limits.FILES.check(len(archive.infolist()), file.name)
        for member in archive.infolist():
            with archive.open(member) as stream:
                old = np.lib.format.read_magic(stream) == (1, 0)
                header = np.lib.format.read_array_header_1_0
                shape, _, dtype = (header if old else np.lib.format.read_array_header_2_0)(stream)
            declared += abs(math.prod(shape)) * max(dtype.itemsize, 1)
            limits.BYTES.check(declared, f"{file.name}, array {quoted(member.filename)}")
            name = member.filename.removesuffix(".npy")
            if dtype.hasobject and not name.startswith(("idx_to_", "metadata")):
                pickled.append(name)
    if pickled:
        raise InputError(
            f"{file.name}: {listed(pickled)} can only be read as a pickle, which could run code. "
            "If you trust the file, open it with numpy.load(path, allow_pickle=True) and re-save "
            "plain arrays: numpy.savez(new_path, edges=..., node_features=..., node_labels=...)"
        )


def _graph(file: File, arrays: Arrays, split: Choice) -> Graph:
    adjacency, notes = _sparse(file, arrays, "adj"), []
    if adjacency is not None:
        if adjacency.shape[0] != adjacency.shape[1]:
            raise InputError(f"{file.name}: the adjacency matrix is not square")
        listing = adjacency.tocoo()
        edges, weights = np.column_stack([listing.row, listing.col]), listing.data
        notes = direction_notes(edges)
    elif (given := _first(arrays, "edges", "edge_index")) is not None:
        edges = given.T if "edges" not in arrays else given
        weights = _first(arrays, "edge_weights", "edge_weight")
    else:
        raise InputError(
            f"{file.name}: expected an array named 'edges', or 'adj_data', 'adj_indices', "
            f"'adj_indptr' and 'adj_shape'; it has {listed(arrays) or 'none'}"
        )
    features = _sparse(file, arrays, "attr")
    if features is None:
        features = _first(arrays, "node_features", "attr_matrix", "features", "x")
    masks = {role: _first(arrays, key, key + "s") for role, key in MASKS.items()}
    return graph_from_arrays(
        file.stem,
        file.name,
        edges,
        size=None if adjacency is None else adjacency.shape[0],
        weights=weights,
        features=features,
        labels=_first(arrays, "node_labels", "labels", "y"),
        masks={role: mask for role, mask in masks.items() if mask is not None},
        ids=_names(arrays, "node_names"),
        class_names=_names(arrays, "class_names"),
        feature_names=_names(arrays, "attr_names"),
        notes=notes,
        split=split,
    )


def _first(arrays: Arrays, *keys: str) -> np.ndarray | None:
    return next((arrays[key] for key in keys if key in arrays), None)


def _names(arrays: Arrays, key: str) -> list[str] | None:
    names = _first(arrays, key)
    return None if names is None else np.char.strip(names.astype(str)).ravel().tolist()


def _sparse(file: File, arrays: Arrays, stem: str) -> sp.csr_array | None:
    prefix = next((p for p in (f"{stem}_", f"{stem}_matrix.") if f"{p}indptr" in arrays), None)
    if prefix is None:
        return None
    rows, columns = (int(length) for length in arrays[prefix + "shape"])
    limits.NODES.check(rows, file.name)
    (limits.NODES if stem == "adj" else limits.FEATURES).check(columns, file.name)
    parts = tuple(arrays[prefix + part] for part in ("data", "indices", "indptr"))
    matrix = sp.csr_array(parts, shape=(rows, columns))
    matrix.check_format(full_check=True)
    return matrix
