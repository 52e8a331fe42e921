"""Widgets draw what they are given and report clicks. They hold no game state."""
