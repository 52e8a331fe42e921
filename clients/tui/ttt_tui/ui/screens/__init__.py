"""Each screen turns keys and clicks into actions, and draws the state that results."""
