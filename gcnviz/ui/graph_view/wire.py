"""Messages for the browser: JSON with arrays carried as raw bytes. js/wire.js reads them."""

import json
import struct
from collections.abc import Mapping

import numpy as np

_ALIGNMENT = 4  # A typed array must start at a multiple of its item size.


def pack(message: Mapping[str, object]) -> bytes:
    """The two lengths, the JSON, then the arrays. Packed messages can be joined end to end."""
    body = bytearray()

    def stow(array: np.ndarray) -> dict[str, object]:
        place = {"dtype": array.dtype.name, "offset": len(body), "length": array.size}
        body.extend(array.tobytes())
        body.extend(bytes(-len(body) % _ALIGNMENT))
        return place

    header = json.dumps(message, default=stow, allow_nan=False, separators=(",", ":")).encode()
    header += b" " * (-len(header) % _ALIGNMENT)
    return struct.pack("<II", len(header), len(body)) + header + body


def endpoints(sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Edges as the browser reads them: source, target, source, target, ..."""
    return np.column_stack([sources, targets]).astype(np.uint32)
