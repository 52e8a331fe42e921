"""Makes weights for the large engine, from its own games. See docs/training.md."""
