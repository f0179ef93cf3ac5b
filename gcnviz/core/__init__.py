"""What every other part is written in terms of: graphs, edges, labels, settings and methods."""
