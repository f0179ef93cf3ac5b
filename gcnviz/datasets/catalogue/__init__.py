"""The graphs that can be opened by name."""
