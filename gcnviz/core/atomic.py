"""Writing a file so that a crash or a full disk leaves the old one whole."""

import os
import secrets
from pathlib import Path

from gcnviz.core.errors import InputError


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.parent / f".{secrets.token_hex(8)}.part"
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path}: cannot be written ({error.strerror})") from error
    finally:
        if draft.exists():
            draft.unlink()
