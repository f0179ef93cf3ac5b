"""Learning a distribution over edges by bilevel optimisation."""
