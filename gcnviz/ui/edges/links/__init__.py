"""Which links are wrong, which are missing, and what changing them does."""
