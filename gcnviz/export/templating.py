"""The Jinja templates behind HTML, SVG and XML. Every value put into one is escaped."""

import re
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def xml_text(text: str) -> str:
    """XML cannot hold most control characters even when escaped, so they become U+FFFD."""
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def _finalize(value: Any) -> Any:
    return xml_text(value) if type(value) is str else value


TEMPLATES = Environment(
    loader=PackageLoader("gcnviz.export"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_finalize,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
