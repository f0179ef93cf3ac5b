"""Planetoid's pickles, read without running any class that they name.

Each of the few classes that those files use is swapped for a stand-in that only keeps its state.
The arrays are then rebuilt from that state with ordinary, checked calls.
"""

import io
import pickle
from typing import Any

import numpy as np
import scipy.sparse as sp

from gcnviz.core.errors import InputError
from gcnviz.core.phrases import quoted
from gcnviz.datasets.files import File


class _StandIn:
    def __init__(self, *arguments: Any) -> None:
        self.arguments = arguments

    def __setstate__(self, state: Any) -> None:
        self.state = state


class _Dtype(_StandIn):
    def rebuild(self) -> np.dtype:
        dtype = np.dtype(str(self.arguments[0])).newbyteorder(self.state[1])
        if dtype.kind not in "biuf":
            raise ValueError("an array holds something other than numbers")
        return dtype


class _Array(_StandIn):
    def rebuild(self) -> np.ndarray:
        _version, shape, dtype, fortran, raw = self.state
        values = np.frombuffer(raw if isinstance(raw, bytes) else _bytes(raw), dtype.rebuild())
        return values.reshape(shape, order="F" if fortran else "C")


class _Matrix(_StandIn):
    def rebuild(self) -> sp.csr_array:
        parts = tuple(self.state[part].rebuild() for part in ("data", "indices", "indptr"))
        matrix = sp.csr_array(parts, shape=self.state["_shape"], copy=True)
        matrix.check_format(full_check=True)
        return matrix


def _bytes(text: str, _encoding: str = "latin1") -> bytes:
    return text.encode("latin1")


def _dict(_factory: object) -> dict[Any, Any]:
    return {}


# The names in the original files, then those that Python 3 and newer libraries save them under.
STAND_INS: dict[str, Any] = {
    "numpy.dtype": _Dtype,
    "numpy.ndarray": _Array,
    "numpy.core.multiarray._reconstruct": _Array,
    "scipy.sparse.csr.csr_matrix": _Matrix,
    "collections.defaultdict": _dict,
    "__builtin__.list": _StandIn,
    "numpy._core.multiarray._reconstruct": _Array,
    "scipy.sparse._csr.csr_matrix": _Matrix,
    "builtins.list": _StandIn,
    "_codecs.encode": _bytes,
}


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        stand_in = STAND_INS.get(f"{module}.{name}")
        if stand_in is None:
            raise pickle.UnpicklingError(f"it asks for {quoted(f'{module}.{name}')}")
        # A pickle can set attributes on what it is given, so each is given a throwaway.
        if isinstance(stand_in, type):
            return type(name, (stand_in,), {})
        return lambda *arguments: stand_in(*arguments)


def unpickle(file: File) -> Any:
    """A NumPy array, a sparse matrix or a dictionary of lists."""
    try:
        value = _Unpickler(io.BytesIO(file.data), encoding="latin1").load()
        return value.rebuild() if isinstance(value, _Array | _Matrix) else value
    except Exception as error:  # Broken pickles raise almost anything.
        raise InputError(
            f"{file.name}: this pickle is damaged or is not a Planetoid file ({error})"
        ) from error
