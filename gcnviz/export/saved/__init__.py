"""The saved file: a graph with its labels, settings and runs. docs/exports.md has the format."""

import hashlib
import io
import json
import os
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from gcnviz.core import limits
from gcnviz.core.atomic import write_atomically
from gcnviz.core.errors import InputError
from gcnviz.core.graph import Graph
from gcnviz.datasets import CATALOGUE
from gcnviz.datasets.files import DAMAGE, File, gather
from gcnviz.export.saved.checks import check_graph, check_labels, check_run
from gcnviz.export.saved.codec import Damaged, Decoder, Encoder, require
from gcnviz.export.saved.schema import Saved
from gcnviz.export.saved.version_1 import from_version_1

SUFFIX = ".gcnviz"
VERSION = 2

_HEADER, _PARTS, _ARRAYS = "format.json", "parts.json", "arrays.bin"
_RUNS = limits.Limit(1_000, "runs")
_MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What Python, NumPy and SciPy raise on being given parts of the wrong form."""


def to_bytes(saved: Saved, compress: bool = True) -> bytes:
    """Without compression the file is several times larger, and as many times quicker to make."""
    encoder = Encoder()
    encoder.encode(saved)
    parts = json.dumps(encoder.parts, separators=(",", ":")).encode()
    header = json.dumps({"format": "gcnviz", "version": VERSION}).encode()
    # Never write what could not be opened again.
    limits.BYTES.check(len(header) + len(parts) + encoder.size, "the saved file")
    _RUNS.check(len(saved.runs), "the saved file")
    stream = io.BytesIO()
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(stream, "w", method, compresslevel=1) as archive:
        archive.writestr(_HEADER, header)
        archive.writestr(_PARTS, parts)
        with archive.open(_ARRAYS, "w") as member:
            for array in encoder.arrays:
                member.write(array.tobytes())
    return stream.getvalue()


def digest(graph: Graph) -> str:
    """The same for two graphs only if all that would be saved of them is."""
    encoder = Encoder()
    encoder.encode(graph)
    hashed = hashlib.sha256(json.dumps(encoder.parts).encode())
    for array in encoder.arrays:
        hashed.update(array.tobytes())
    return hashed.hexdigest()[:32]


def write(path: str | os.PathLike[str], saved: Saved, compress: bool = True) -> None:
    """Replace the file at `path` in one step."""
    write_atomically(Path(path).expanduser(), to_bytes(saved, compress))


def is_saved(source: Any) -> bool:
    """Whether this path, `File` or open file is named as a saved file is."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return str(name).lower().endswith(SUFFIX)


def read(source: Any) -> Saved:
    """Open a path, a `File` or an open binary file. Nothing in it is trusted."""
    files = gather([source], is_saved)
    if len(files) != 1:
        raise InputError(f"{getattr(source, 'name', source)}: this is not one saved file")
    file = files[0]
    try:
        version, saved = _decoded(file)
        return from_version_1(_checked(saved)) if version == 1 else _checked(saved)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from error
    except (*DAMAGE, *_MALFORMED) as error:
        cause = str(error).partition("\n")[0][:200]
        cause = cause if isinstance(error, Damaged) else f"{type(error).__name__}: {cause}"
        raise InputError(
            f"{file.name}: this is truncated, damaged or not a saved file ({cause})"
        ) from error


def _decoded(file: File) -> tuple[int, Saved]:
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        limits.BYTES.check(sum(member.file_size for member in archive.infolist()), "its contents")
        header = json.loads(_member(archive, _HEADER))
        version = header["version"]
        require(header["format"] == "gcnviz" and version >= 1, "its format is unknown")
        if version > VERSION:
            raise InputError(
                f"it was saved in format {version} by a newer gcnviz, and this one reads up to "
                f"format {VERSION}; upgrade gcnviz to open it"
            )
        parts = json.loads(_member(archive, _PARTS))
        decoder = Decoder(parts, _member(archive, _ARRAYS))
    return version, decoder.decode(len(parts) - 1, Saved, "the last part")


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    """Asking for the declared size stops a stream that would unpack to more."""
    info = archive.getinfo(name)
    require(info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED), "unknown compression")
    with archive.open(info) as stream:
        return stream.read(info.file_size)


def _checked(saved: Saved) -> Saved:
    check_graph(saved.graph)
    check_labels(saved.labels, saved.graph)
    _RUNS.check(len(saved.runs), "its list of runs")
    for run in saved.runs:
        check_run(run, saved.graph)
    return saved if saved.source in CATALOGUE else replace(saved, source=None)
