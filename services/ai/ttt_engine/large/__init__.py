"""Boards too large to search to the end. `docs/large-boards.md` is the map of this package."""
