"""Explore label propagation and learned graph structure."""
