"""Training from start to finish, and the record it leaves."""
