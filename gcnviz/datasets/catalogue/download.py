"""Graphs that are fetched on first use, checked, and kept in the user's cache."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from gcnviz.core.errors import InputError

Progress = Callable[[int, int], None]
"""Called with the bytes done and the bytes in all."""

TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Remote:
    url: str
    """The folder that holds the files, ending in a slash."""
    files: Mapping[str, tuple[int, str]]
    """Each file's size and SHA-256."""

    @property
    def size(self) -> int:
        return sum(size for size, _ in self.files.values())


def cache_folder(name: str) -> Path:
    return platformdirs.user_cache_path("gcnviz") / "downloads" / name


def is_cached(name: str, remote: Remote) -> bool:
    return all((cache_folder(name) / file).is_file() for file in remote.files)


def fetch(name: str, remote: Remote, progress: Progress | None = None) -> list[Path]:
    """The files' paths in the cache, downloading those that are missing or altered."""
    import pooch
    from tqdm import tqdm

    pooch.get_logger().setLevel("WARNING")
    folder = cache_folder(name)
    quiet = progress is not None or is_cached(name, remote)
    with tqdm(total=remote.size, desc=name, unit="B", unit_scale=True, disable=quiet) as bar:
        meter = _Meter(remote.size, progress or (lambda done, _: bar.update(done - bar.n)))
        downloader = pooch.HTTPDownloader(progressbar=meter, timeout=TIMEOUT_SECONDS)
        for file, (size, checksum) in remote.files.items():
            try:
                pooch.retrieve(remote.url + file, checksum, file, folder, downloader=downloader)
            except (OSError, ValueError) as error:
                cause = "could not be downloaded"
                if not isinstance(error, OSError):
                    cause = f"was downloaded, but {file} has the wrong checksum"
                raise InputError(
                    f"{name} {cause}. To use it offline, get {', '.join(remote.files)} from "
                    f"{remote.url} and put {'them' if len(remote.files) > 1 else 'it'} in {folder}"
                ) from error
            meter.finish(size)
    return [folder / file for file in remote.files]


class _Meter:
    """The part of tqdm that pooch drives, adding several files into one figure."""

    def __init__(self, size: int, report: Progress) -> None:
        self.size, self.report = size, report
        self.total = self.finished = self.current = 0

    def update(self, amount: int) -> None:
        self.current += amount
        self.report(min(self.finished + self.current, self.size), self.size)

    def finish(self, size: int) -> None:
        self.finished, self.current = self.finished + size, 0
        self.report(self.finished, self.size)

    def reset(self) -> None:
        self.current = 0

    def close(self) -> None:
        pass
