"""The Data page: bringing a graph, and choosing among those at hand."""
