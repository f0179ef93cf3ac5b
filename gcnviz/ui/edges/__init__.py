"""The parts of the Learned edges page."""
