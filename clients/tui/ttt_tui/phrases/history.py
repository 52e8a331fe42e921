"""Accounts for the games that a history does not show."""

from ttt_shared.terms import plural
from ttt_tui.service.address import service_name
from ttt_tui.service.history import Absent, Imported

KEY_WARNING = "Whoever has this link can read and delete your history."
NEEDS_A_SERVICE = (
    "A phone cannot reach the built-in service. Run ttt-service --host 0.0.0.0 on a network that "
    "you trust, and then start ttt-tui again."
)
ON_THIS_MACHINE = "The service must have been started with --host 0.0.0.0."


def absences(absent: Absent) -> list[str]:
    notes = []
    for (service, _), count in absent.elsewhere.most_common():
        place = "under another key" if service == absent.service else f"by {service_name(service)}"
        notes.append(f"{_games_are(count)} kept {place}.")
    if absent.waiting:
        notes.append(f"{_games_are(absent.waiting)} waiting to be sent.")
    if absent.refused:
        notes.append(f"{_games_are(absent.refused)} set aside, refused by this service.")
    return notes


def key_taken(copied: int) -> str:
    return f"You now use that key, and {plural(copied, 'game')} of yours went with you."


def how_far(so_far: Imported) -> str:
    """Of an import that did not reach its end."""
    stored = ""
    if so_far.parts:
        stored += f"{plural(so_far.imported, 'game')} of earlier parts are stored. "
    if so_far.is_sending:
        stored += "The games that were on their way may all have been stored, or none. "
    return f"{stored}Importing the file again is safe." if stored else "Nothing was imported."


def _games_are(count: int) -> str:
    return f"{plural(count, 'game')} {'is' if count == 1 else 'are'}"
