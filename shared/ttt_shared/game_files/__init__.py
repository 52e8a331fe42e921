"""Games as people have them: SGF, Piskvork's PSQ, PlayOK's text, and lists of moves."""

from ttt_shared.game import RowOne
from ttt_shared.game_files.loading import MAX_FILE_BYTES, SavedGame, load_game
from ttt_shared.game_files.move_lists import legal_square, play_moves, write_game
from ttt_shared.game_files.saving import FileFormat, save_game
from ttt_shared.game_files.transcript import MAX_NAME_LENGTH

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_NAME_LENGTH",
    "FileFormat",
    "RowOne",
    "SavedGame",
    "legal_square",
    "load_game",
    "play_moves",
    "save_game",
    "write_game",
]
