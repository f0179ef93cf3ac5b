"""What a comparison does unless told otherwise. `gcnviz --help` reads it, so it loads nothing."""

METHODS = ("lp", "mlp", "gcn")
RUNS = 5
PER_CLASS_TO_SELECT = 5
MOST_WORKERS = 8
