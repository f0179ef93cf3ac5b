"""Files, folders and archives, turned into a flat list of named bytes."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

import chardet

from gcnviz.core import limits
from gcnviz.core.errors import InputError

DEEPEST_NESTING = 3
CHUNK = 1 << 24
DECOMPRESSORS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".tgz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
DAMAGE = (
    OSError,
    EOFError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)
"""What the standard library raises for a truncated, corrupt or encrypted archive."""


@dataclass(frozen=True)
class File:
    """A file in memory. Its name only chooses the reader and is never opened as a path."""

    name: str
    data: bytes = field(repr=False)
    encoding: str | None = None
    """Of its text. If None, it is detected."""

    @cached_property
    def detected(self) -> Mapping[str, Any]:
        """The `encoding`, which is None if this is not text, and the `mime_type`."""
        return chardet.detect(
            self.data,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(self.data) + 1,
            prefer_superset=True,
        )

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


def gather(
    sources: Iterable[Any], wanted: Callable[[str], bool], encoding: str | None = None
) -> list[File]:
    """The files behind paths, `File`s and open binary files.

    Folders and archives give the members whose names are `wanted`, and archives are unpacked in
    memory.
    """
    collector = _Collector(wanted)
    files = [file for source in sources for file in collector.of_source(source)]
    return [replace(file, encoding=encoding) for file in files] if encoding else files


class _Collector:
    """Keeps one count of files and bytes across all sources and all levels of nesting."""

    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.wanted = wanted
        self.files = 0
        self.bytes = 0

    def of_source(self, source: Any) -> Iterator[File]:
        if isinstance(source, str | os.PathLike):
            yield from self.of_path(Path(source).expanduser())
            return
        if not isinstance(source, File):
            if not (isinstance(source, io.IOBase) and hasattr(source, "name")):
                raise InputError(f"a graph cannot be read from a {type(source).__name__}")
            data = source.getvalue() if isinstance(source, io.BytesIO) else source.read()
            name = Path(str(source.name)).name
            source = File(name, data.encode() if isinstance(data, str) else data)
        self.admit(source.name, len(source.data))
        yield from self.unpack(source, 0)

    def of_path(self, path: Path) -> Iterator[File]:
        if "\0" in str(path):
            raise InputError(f"{str(path)!r} cannot be a file's name")
        try:
            if not path.is_dir():
                self.admit(path.name, path.stat().st_size)
                yield from self.unpack(File(path.name, path.read_bytes()), 0)
                return
            inside = sorted(each for each in path.iterdir() if not _is_litter(each.name))
            members = [each for each in inside if each.is_file() and self.is_member(each.name)]
            # PyTorch Geometric keeps what it downloaded in `raw`.
            for member in members or [each for each in inside if each.name == "raw"]:
                yield from self.of_path(member)
        except OSError as error:
            raise InputError(f"{path}: {(error.strerror or str(error)).lower()}") from error

    def is_member(self, name: str) -> bool:
        path = PurePosixPath(name)
        packed = path.suffix.lower() in (".zip", ".tar", *DECOMPRESSORS)
        return not any(map(_is_litter, path.parts)) and (packed or self.wanted(path.name))

    def admit(self, name: str, size: int, files: int = 1) -> None:
        self.files += files
        self.bytes += size
        limits.FILES.check(self.files, name)
        limits.BYTES.check(self.bytes, name)

    def unpack(self, file: File, depth: int) -> Iterator[File]:
        opener = {".zip": self.unzip, ".tar": self.untar}.get(file.suffix)
        opener = self.decompress if file.suffix in DECOMPRESSORS else opener
        if opener is None:
            yield file
            return
        if depth == DEEPEST_NESTING:
            raise InputError(f"{file.name}: archives are nested more than {DEEPEST_NESTING} deep")
        self.bytes -= len(file.data)
        try:
            members = opener(file)
        except DAMAGE as error:
            cause = str(error).splitlines()[0].rstrip(":")
            raise InputError(
                f"{file.name}: the archive is truncated, damaged or locked ({cause})"
            ) from error
        for member in members:
            yield from self.unpack(member, depth + 1)

    def unzip(self, file: File) -> list[File]:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            members = [m for m in archive.infolist() if not m.is_dir()]
            members = [member for member in members if self.is_member(member.filename)]
            self.admit(file.name, sum(member.file_size for member in members), len(members))
            return [File(PurePosixPath(m.filename).name, archive.read(m)) for m in members]

    def untar(self, file: File) -> list[File]:
        members = []
        with tarfile.open(fileobj=io.BytesIO(file.data), mode="r:") as archive:
            for member in archive:
                if member.isfile() and self.is_member(member.name):
                    self.admit(file.name, member.size)
                    if stream := archive.extractfile(member):
                        members.append(File(PurePosixPath(member.name).name, stream.read()))
        return members

    def decompress(self, file: File) -> list[File]:
        """A stream's size is not known beforehand, so it is counted before any of it is kept."""
        open_stream = DECOMPRESSORS[file.suffix]
        with open_stream(io.BytesIO(file.data)) as stream:
            while chunk := stream.read(CHUNK):
                self.admit(file.name, len(chunk), files=0)
        with open_stream(io.BytesIO(file.data)) as stream:
            return [File(file.stem + (".tar" if file.suffix == ".tgz" else ""), stream.read())]


def _is_litter(name: str) -> bool:
    """What operating systems, Excel and authors leave beside the data."""
    prose = PurePosixPath(name.lower()).stem in ("readme", "license", "licence", "requirements")
    return prose or (name != "." and name.startswith((".", "~$", "__MACOSX")))
