"""From tables to a graph: their columns, and the role of each."""
