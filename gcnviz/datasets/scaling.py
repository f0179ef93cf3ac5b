"""Feature matrices scaled for training."""

import numpy as np
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.phrases import count_of

DENSE_SHARE = 0.4
"""A matrix fuller than this holds measurements; bags of words are emptier."""


def scale_matrix(matrix: np.ndarray | sp.sparray, name: str) -> tuple[sp.csr_array, list[str]]:
    """Row-normalise word counts and standardise measurements, with notes that say which."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputError(f"{name}: the features must be a matrix of numbers, one row a node")
    limits.FEATURES.check(matrix.shape[1], name)
    values = sp.csr_array(matrix.astype(np.result_type(matrix.dtype, np.float32)))
    values.sum_duplicates()
    values.eliminate_zeros()
    if np.isinf(values.data).any():
        row = np.searchsorted(values.indptr, np.isinf(values.data).argmax(), side="right") - 1
        raise InputError(f"{name}: node {row} has an infinite feature")
    if not values.nnz:
        return compact(values), []

    blanks = np.isnan(values.data)
    notes = [f"Filled {count_of(blanks.sum(), 'blank measurement')}."] if blanks.any() else []
    full = values.nnz > DENSE_SHARE * values.shape[0] * values.shape[1]
    if full and not (values.data == 1).all():
        return compact(standardise(values.toarray())), [*notes, "Features are standardised."]
    values.data[blanks] = 0
    return normalise_rows(values), [*notes, "Features are counts, so each row is scaled to sum 1."]


def normalise_rows(counts: sp.csr_array) -> sp.csr_array:
    """Each row divided by the sum of its magnitudes. Empty rows stay empty."""
    totals = abs(counts).sum(axis=1)
    scaled = compact(counts)
    scaled.data = scaled.data / np.repeat(np.where(totals, totals, 1), np.diff(scaled.indptr))
    return compact(scaled)


def standardise(measurements: np.ndarray) -> np.ndarray:
    """Columns of mean 0 and variance 1. Blanks and constant columns become 0, the mean."""
    known = ~np.isnan(measurements)
    values = np.where(known, measurements, 0).astype(np.float64, copy=False)
    values /= np.maximum(np.abs(values).max(axis=0), np.finfo(np.float64).tiny)
    counts = np.maximum(known.sum(axis=0), 1)
    values -= values.sum(axis=0) / counts
    values *= known
    spread = np.sqrt(np.einsum("ij,ij->j", values, values) / counts)
    values /= np.where(spread > 1e-12, spread, np.inf)
    return values


def compact(matrix: np.ndarray | sp.sparray) -> sp.csr_array:
    """Float32 values with sorted 32-bit indices, as `Graph.features` holds them."""
    rows = sp.csr_array(matrix, dtype=np.float32)
    rows.sort_indices()
    indices, indptr = (part.astype(np.int32, copy=False) for part in (rows.indices, rows.indptr))
    return sp.csr_array((rows.data, indices, indptr), shape=rows.shape)
