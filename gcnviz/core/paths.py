"""Where the app, its pages and the bundled graphs live."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

# Inside the package once installed; beside it in a checkout.
ROOT = _PACKAGE / "bundle" if (_PACKAGE / "bundle").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"
