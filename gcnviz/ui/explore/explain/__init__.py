"""Explore's answers to "why this class?" and "what should I label next?"."""
