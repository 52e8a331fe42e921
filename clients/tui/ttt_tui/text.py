"""Makes outside text safe to show."""


def printable(text: str, longest: int = 300) -> str:
    """One line of bounded length, with nothing that a terminal would take for a command."""
    shown = "".join(char if char.isprintable() else " " for char in text[: longest + 1])
    return " ".join(shown.split()) + ("..." if len(text) > longest else "")
