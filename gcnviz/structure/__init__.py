"""Graphs made from graphs or features."""
