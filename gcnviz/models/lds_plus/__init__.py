"""LDS+: θ from the edge model, trust from the labels, and a self-trained network."""
