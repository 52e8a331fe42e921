"""The game's sentences, in plain ASCII so that any terminal or screen reader can give them."""
