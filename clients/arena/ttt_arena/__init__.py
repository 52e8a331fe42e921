"""The arena: checks a bot against every line of play, and holds tournaments."""
