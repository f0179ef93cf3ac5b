"""Moved to the widgets."""

from gcnviz.ui.widgets.choices import choice

__all__ = ["choice"]
