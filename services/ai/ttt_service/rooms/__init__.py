"""Rooms: their rules and words, who is present, and who waits for a change."""
