"""One run of an edge learner, in detail."""
