"""The Derivation page: one file a step, each holding its prose, its controls and its pictures."""
