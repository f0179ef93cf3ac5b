"""What a learned θ did to a graph. True classes are read here for display, never for training."""
