"""Graphs from the catalogue, from files and from Python objects."""
