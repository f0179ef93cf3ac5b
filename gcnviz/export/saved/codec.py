"""The schema's records as a JSON list of parts and a run of raw array bytes, and back.

Each record, table, matrix and array is one part, referred to by its place in the list, so what
several runs share is stored once. Decoding follows the schema, so a file cannot
name a type or make anything run.
"""

import math
from collections.abc import Mapping
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import numpy as np
import pandas as pd
import scipy.sparse as sp

from gcnviz.core import limits
from gcnviz.export.saved.schema import SCHEMA

_SCALARS = (bool, int, float, str, NoneType)
_NUMBER_TYPES = {np.dtype(code).newbyteorder("<").str for code in "?bBhHiIqQefd"}
_COLUMN_TYPES = ("object", "str", "string", "category", "boolean", "Int64", "Float64")


class Damaged(ValueError):
    """The message says what is wrong, but not in which file."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise Damaged(fault)


class Encoder:
    def __init__(self) -> None:
        self.parts: list[dict[str, Any]] = []
        self.arrays: list[np.ndarray] = []
        self.size = 0
        """Bytes in all of `arrays`."""
        # Each value is kept beside its place, so that no later value can take its id.
        self._places: dict[int, tuple[int, object]] = {}

    def encode(self, value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, _SCALARS):
            return value
        if isinstance(value, tuple | list):
            return [self.encode(each) for each in value]
        if isinstance(value, Mapping):
            return [self.encode(pair) for pair in value.items()]
        if id(value) not in self._places:
            self.parts.append(self._part(value))
            self._places[id(value)] = len(self.parts) - 1, value
        return self._places[id(value)][0]

    def _part(self, value: Any) -> dict[str, Any]:
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, pd.DataFrame):
            columns = [self._column(column) | {"name": str(name)} for name, column in value.items()]
            return {"rows": len(value), "columns": columns}
        names = (
            ("shape", "data", "indices", "indptr") if sp.issparse(value) else SCHEMA[type(value)]
        )
        return {name: self.encode(getattr(value, name)) for name in names}

    def _array(self, array: np.ndarray) -> dict[str, Any]:
        if array.dtype.kind not in "biuf":
            return {"values": _cells(pd.Series(array, dtype=object))}
        raw = np.ascontiguousarray(array, array.dtype.newbyteorder("<"))
        part = {"dtype": raw.dtype.str, "shape": raw.shape, "offset": self.size}
        self.arrays.append(raw)
        self.size += raw.nbytes
        return part

    def _column(self, column: pd.Series) -> dict[str, Any]:
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
            return self._array(column.to_numpy())
        kind = str(column.dtype)
        return {"dtype": kind if kind in _COLUMN_TYPES else "object", "values": _cells(column)}


def _cells(column: pd.Series) -> list[Any]:
    """Missing values become null, and what JSON has no type for becomes text."""
    cells = column.astype(object).where(column.notna(), None).tolist()
    return [cell if isinstance(cell, _SCALARS) else str(cell) for cell in cells]


class Decoder:
    def __init__(self, parts: list[Any], data: bytes) -> None:
        self._parts, self._data = parts, data
        self._decoded: dict[tuple[int, type], Any] = {}
        self._unclaimed = len(data)

    def decode(self, value: Any, hint: Any, name: str) -> Any:
        origin, inner = get_origin(hint), get_args(hint)
        if origin is UnionType:
            return None if value is None else self.decode(value, inner[0], name)
        stored_as = list if origin else hint if hint in _SCALARS else int
        fits = type(value) is stored_as or (hint is float and type(value) is int)
        require(fits, f"{name} is of the wrong type")
        if origin is tuple:
            hints = inner[:1] * len(value) if inner[-1] is ... else inner
            return tuple(self.decode(*pair, name) for pair in zip(value, hints, strict=True))
        if origin:
            return dict(self.decode(pair, tuple.__class_getitem__(inner), name) for pair in value)
        if hint in _SCALARS:
            return value
        require(0 <= value < len(self._parts), f"{name} is missing")
        if (value, hint) not in self._decoded:
            self._decoded[value, hint] = self._part(self._parts[value], hint, name)
        return self._decoded[value, hint]

    def _part(self, part: dict[str, Any], hint: Any, name: str) -> Any:
        if hint in SCHEMA:
            # A field that the file lacks takes its default, and one that we lack is passed over.
            known = {key: kind for key, kind in SCHEMA[hint].items() if key in part}
            return hint(**{key: self.decode(part[key], kind, key) for key, kind in known.items()})
        if hint is np.ndarray:
            return self._array(part, name)
        return self._table(part, name) if hint is pd.DataFrame else self._matrix(part, name)

    def _array(self, part: dict[str, Any], name: str) -> np.ndarray:
        if "values" in part:
            require(set(map(type, part["values"])) <= set(_SCALARS), f"{name} holds nested values")
            return np.array(part["values"], dtype=object)
        require(part["dtype"] in _NUMBER_TYPES, f"{name} is not an array of numbers")
        dtype, shape = np.dtype(part["dtype"]), self.decode(part["shape"], tuple[int, ...], name)
        require(len(shape) in (1, 2) and min(shape) >= 0, f"{name} has an impossible shape")
        # Counted, because arrays that overlapped could multiply a small file's size.
        self._unclaimed -= math.prod(shape) * dtype.itemsize
        require(self._unclaimed >= 0, f"{name} declares more bytes than the file holds")
        flat = np.frombuffer(self._data, dtype, math.prod(shape), part["offset"])
        return flat.reshape(shape).astype(dtype.newbyteorder("="))

    def _table(self, part: dict[str, Any], name: str) -> pd.DataFrame:
        rows = self.decode(part["rows"], int, name)
        limits.NODES.check(rows, name)
        columns = {}
        for place, column in enumerate(part["columns"]):
            values = self._array(column, name)
            require(values.shape == (rows,), f"a column of {name} has the wrong length")
            kind = column["dtype"] if column["dtype"] in _COLUMN_TYPES else values.dtype
            columns[place] = pd.Series(values, dtype=kind)
        table = pd.DataFrame(columns, index=range(rows))
        return table.set_axis([str(column["name"]) for column in part["columns"]], axis=1)

    def _matrix(self, part: dict[str, Any], name: str) -> sp.csr_array:
        rows, columns = self.decode(part["shape"], tuple[int, int], name)
        limits.NODES.check(max(rows, columns), name)
        data, indices, indptr = (
            self.decode(part[key], np.ndarray, name) for key in ("data", "indices", "indptr")
        )
        require(indices.dtype.kind == indptr.dtype.kind == "i", f"{name} has no whole indices")
        require(data.dtype.kind == "f" and np.isfinite(data).all(), f"{name} is not all numbers")
        require((np.diff(indptr) >= 0).all(), f"{name} has rows out of order")
        matrix = sp.csr_array((data, indices, indptr), shape=(rows, columns))
        matrix.check_format(full_check=True)
        return matrix
