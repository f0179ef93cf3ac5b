"""Where nodes go, which colours they take, and figures to take away."""
