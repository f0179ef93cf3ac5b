"""Why a run gave a node its class. `column` is always an index into the run's `task.classes`."""
