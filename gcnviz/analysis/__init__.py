"""What can be read from a graph or a finished run."""
