"""The Jinja templates behind HTML and SVG. Every value put into one is escaped."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """XML cannot hold most control characters, so each becomes its symbol, ␀ to ␟."""
    return _NOT_IN_XML.sub(_symbol, text)


def _symbol(match: re.Match[str]) -> str:
    return chr(ord("␀") + ord(match[0])) if match[0] < " " else "\N{REPLACEMENT CHARACTER}"


def _finalize(value: Any) -> Any:
    return xml_text(value) if type(value) is str else value


TEMPLATES = Environment(
    loader=PackageLoader("gcnviz.drawing.figures"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_finalize,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
