"""What the rules refuse. Each message names its cause."""


class RulesError(ValueError):
    """The base of every error that the rules raise."""


class InvalidShapeError(RulesError):
    """A width, height or k is missing, out of range, or not what the rules need."""


class InvalidBoardError(RulesError):
    """The input cannot be read as a board."""


class ImpossiblePositionError(RulesError):
    """The board can be read, but no game leads to it."""


class IllegalMoveError(RulesError):
    """The square is taken, forbidden or off the board, or the game is over."""


class InvalidGameError(RulesError):
    """The input cannot be read as the moves of a game."""
