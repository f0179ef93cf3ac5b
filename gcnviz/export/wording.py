"""Words that several exports share."""


def shortened(text: object, longest: int) -> str:
    """On one line of at most this many characters."""
    line = " ".join(str(text).split())
    return line if len(line) <= longest else line[: longest - 1].rstrip() + "…"
