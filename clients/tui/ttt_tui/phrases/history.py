"""Accounts for the games that a history does not show."""

from ttt_tui.phrases.play import plural
from ttt_tui.service.address import describe
from ttt_tui.service.history import Absent


def absences(absent: Absent) -> list[str]:
    notes = []
    for (service, _), count in absent.elsewhere.most_common():
        place = "under another key" if service == absent.service else f"by {describe(service)}"
        notes.append(f"{_games_are(count)} kept {place}.")
    if absent.waiting:
        notes.append(f"{_games_are(absent.waiting)} waiting to be sent.")
    if absent.refused:
        notes.append(f"{_games_are(absent.refused)} set aside, refused by this service.")
    return notes


def _games_are(count: int) -> str:
    return f"{plural(count, 'game')} {'is' if count == 1 else 'are'}"
