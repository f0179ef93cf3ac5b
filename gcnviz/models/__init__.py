"""Propagation operators, the GCN and label propagation."""
