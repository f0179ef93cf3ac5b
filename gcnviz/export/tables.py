"""Tables as CSV."""

import pandas as pd

_FORMULA = r"^(?=[=+\-@\t\r])(?![+-]?\d+(?:\.\d+)?$)"


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 CSV. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = table.select_dtypes(exclude=["number", "bool"]).astype("string[python]")
    safe = table.assign(
        **{name: text[name].str.replace(_FORMULA, "'", regex=True) for name in text}
    )
    safe.columns = pd.Index(safe.columns, dtype="string[python]").str.replace(
        _FORMULA, "'", regex=True
    )
    return safe.to_csv(index=False, lineterminator="\n").encode()
