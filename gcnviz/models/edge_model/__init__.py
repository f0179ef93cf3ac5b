"""Which links are real and which are missing, learned from the graph with no labels."""
