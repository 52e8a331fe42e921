"""Makes outside text safe to show."""

_LONGEST = 240


def printable(text: str) -> str:
    """One line of bounded length, with nothing that a terminal would take for a command."""
    shown = "".join(char if char.isprintable() else " " for char in text[: _LONGEST + 1])
    return " ".join(shown.split()) + ("..." if len(text) > _LONGEST else "")
