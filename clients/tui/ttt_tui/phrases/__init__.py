"""The game's sentences. Those of line mode are plain ASCII, for any terminal or screen reader."""
