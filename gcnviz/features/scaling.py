"""Numbers as features: measurements are standardised, and counts are scaled to sum 1."""

from typing import TypeAlias

import numpy as np
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.core.errors import InputError
from gcnviz.core.featuriser import Numbers
from gcnviz.core.phrases import count_of

DENSE_SHARE = 0.4
"""A matrix fuller than this holds measurements; bags of words are emptier."""
Matrix: TypeAlias = np.ndarray | sp.sparray


def fit_matrix(matrix: Matrix, where: str) -> tuple[Numbers, sp.csr_array, list[str]]:
    """The scaling that suits a matrix, the scaled matrix, and notes that say which it was."""
    if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
        raise InputError(f"{where}: the features must be a matrix of numbers, one row a node")
    limits.FEATURES.check(matrix.shape[1], where)
    values = _canonical(matrix)
    if np.isinf(values.data).any():
        row = np.searchsorted(values.indptr, np.isinf(values.data).argmax(), side="right") - 1
        raise InputError(f"{where}: node {row} has an infinite feature")
    blanks = np.isnan(values.data).sum()
    notes = [f"Filled {count_of(blanks, 'blank measurement')}."] if blanks else []
    if values.nnz > DENSE_SHARE * np.prod(values.shape) and not (values.data == 1).all():
        values = values.toarray()
        numbers = fit_measurements(values)
        notes.append("Features are standardised.")
    else:
        numbers = Numbers(())
        notes += ["Features are counts, so each row is scaled to sum 1."] if values.nnz else []
    return numbers, apply_numbers(numbers, values), notes


def fit_measurements(measurements: np.ndarray) -> Numbers:
    """Dividing by each column's magnitude first keeps the squares from overflowing."""
    known = ~np.isnan(measurements)
    values = np.where(known, measurements, 0).astype(np.float64, copy=False)
    values /= (magnitudes := np.maximum(np.abs(values).max(axis=0), np.finfo(np.float64).tiny))
    counts = np.maximum(known.sum(axis=0), 1)
    values -= (means := values.sum(axis=0) / counts)
    values *= known
    spreads = np.sqrt(np.einsum("ij,ij->j", values, values) / counts)
    return Numbers((), magnitudes, means, np.where(spreads > 1e-12, spreads, np.inf))


def apply_numbers(numbers: Numbers, matrix: Matrix) -> sp.csr_array:
    """Blanks become 0, which for a measurement is the mean. So do constant measurements."""
    if numbers.means is not None:
        dense = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()
        scaled = (dense / numbers.magnitudes - numbers.means) / numbers.spreads
        return compact(np.nan_to_num(scaled, copy=False))
    counts = _canonical(matrix)
    counts.data[np.isnan(counts.data)] = 0
    totals = abs(counts).sum(axis=1)
    counts = compact(counts)
    counts.data = counts.data / np.repeat(np.where(totals, totals, 1), np.diff(counts.indptr))
    return compact(counts)


def unscaled(numbers: Numbers, features: sp.csr_array) -> Matrix:
    """Measurements as they were before `apply_numbers`. Counts are known only up to their sum."""
    if numbers.spreads is None:
        return features
    spreads = np.where(np.isfinite(numbers.spreads), numbers.spreads, 0)
    return (features.toarray() * spreads + numbers.means) * numbers.magnitudes


def compact(matrix: Matrix) -> sp.csr_array:
    """Float32 values with sorted 32-bit indices, as `Graph.features` holds them."""
    rows = sp.csr_array(matrix, dtype=np.float32)
    rows.sort_indices()
    indices, indptr = (part.astype(np.int32, copy=False) for part in (rows.indices, rows.indptr))
    return sp.csr_array((rows.data, indices, indptr), shape=rows.shape)


def _canonical(matrix: Matrix) -> sp.csr_array:
    values = sp.csr_array(matrix.astype(np.result_type(matrix.dtype, np.float32)))
    values.sum_duplicates()
    values.eliminate_zeros()
    return values
