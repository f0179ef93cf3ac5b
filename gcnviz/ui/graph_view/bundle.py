"""The view's markup, styles and scripts as texts, for a page that serves no files."""

import re
from pathlib import Path

_HERE = Path(__file__).parent
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./(\w+\.js)";\n', re.MULTILINE)


def script(entry: str) -> str:
    """A module after all that it imports, as one text: Streamlit serves no relative imports.

    The modules then share one scope, so their top-level names must differ.
    """
    sources: dict[str, str] = {}

    def visit(name: str) -> None:
        if name not in sources:
            source = (_HERE / "js" / name).read_text(encoding="utf-8")
            for imported in _IMPORT.findall(source):
                visit(imported)
            sources[name] = _IMPORT.sub("", source)

    visit(entry)
    return "\n".join(sources.values())


def styles(*names: str) -> str:
    return "\n".join((_HERE / "css" / f"{name}.css").read_text(encoding="utf-8") for name in names)


MARKUP = (_HERE / "view.html").read_text(encoding="utf-8")
VIEW_STYLES = styles("view", "toolbar", "legend", "tooltip")
