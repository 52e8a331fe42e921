"""A reply may be well formed and still be wrong. Each check raises ValueError with the cause."""

from collections.abc import Iterable

from ttt_shared import CLASSIC, IllegalMoveError, Mark, Position, Shape
from ttt_shared.game import Game, replay
from ttt_shared.goal import EMPTY
from ttt_shared.shape import parse_playable
from ttt_shared.swap2 import EXTENDED, OPENED
from ttt_shared.terms import Grade
from ttt_shared.wire.learning import TreeNode, TreeReply
from ttt_shared.wire.play import (
    AnalysisReply,
    Move,
    MoveReply,
    ReviewMoveReply,
    ReviewReply,
    Swap2Reply,
)
from ttt_shared.wire.records import Page
from ttt_shared.wire.rooms import RoomGame, RoomGames, RoomReply, read_code
from ttt_shared.wire.study import Progress, Task, TryReply


def check_move(position: Position, reply: MoveReply) -> Move:
    if reply.move is None:
        raise ValueError("it has no move")
    try:
        after = position.play(reply.move.index)
    except IllegalMoveError as error:
        raise ValueError(f"its move is illegal, as {error}") from None
    _require(reply.board == after.cells, "it is about another board")
    _check_description(position, reply.move)
    return reply.move


def check_swap2(position: Position, reply: Swap2Reply) -> Swap2Reply:
    _require(reply.board == replay(position, reply.moves)[-1].cells, "it is about another board")
    marks = len(position.cells) - position.cells.count(EMPTY)
    steps = [(0, OPENED, False), (OPENED, EXTENDED, False)]
    steps += [(OPENED, OPENED, True), (EXTENDED, EXTENDED, True)]
    step = marks, marks + len(reply.moves), bool(reply.takes)
    _require(step in steps, "it is no step of swap2")
    return reply


def check_analysis(position: Position, reply: AnalysisReply) -> AnalysisReply:
    _require(reply.board == position.cells, "it is about another board")
    valued = sorted(move.index for move in reply.moves)
    _require(valued == list(position.legal_moves), "its moves are not the legal ones")
    for move in reply.moves:
        _check_description(position, move)
    replay(position, reply.line)
    return reply


def check_review(game: Game, reply: ReviewReply) -> ReviewReply:
    _require(tuple(move.index for move in reply.moves) == game.moves, "it is about another game")
    for position, move in zip(game.positions, reply.moves, strict=False):
        _check_description(position, move)
        _check_squares(position, [*move.best, *move.better])
        start = position if move.grade == Grade.MISSED_WIN else position.play(move.index)
        replay(start, move.line)
        _check_steps(start, move.steps)
    places, turn = range(len(game.moves)), reply.turning_point
    _require(turn is None or turn in places, "its turning point is no move")
    _require(all(each in places for each in reply.key_moments), "a key moment in it is no move")
    return reply


def check_review_move(tried: Position, reply: ReviewMoveReply) -> ReviewMoveReply:
    _require(reply.board == tried.cells, "it is about another board")
    _check_squares(tried, reply.move.theme_cells)
    _check_steps(tried, reply.steps)
    return reply


def check_tree(position: Position, reply: TreeReply) -> TreeReply:
    def check(position: Position, node: TreeNode) -> None:
        _check_squares(position, node.skipped)
        for child in node.children:
            _require(child.index is not None, "a move in it has no square")
            check(position.play(child.index or 0), child)

    check(position, reply.root)
    return reply


def check_task(reply: Task) -> Position:
    _require(reply.to_move is not None and bool(reply.solutions), "it has no solution")
    shape = Shape(reply.width, reply.height, reply.k)
    position = Position(shape, reply.board, reply.to_move or Mark.X, reply.rules)
    _check_squares(position, [*reply.solutions, *reply.theme_cells])
    replay(position, reply.line)
    _check_steps(position, reply.steps)
    return position


def check_try(tried: Position, reply: TryReply) -> TryReply:
    after = tried.play(reply.reply.index) if reply.reply else tried
    _require(reply.board == after.cells, "it is about another board")
    _require(reply.is_solved or not reply.correct or bool(reply.solutions), "it has no solution")
    _check_squares(after, [*reply.solutions, *reply.theme_cells])
    _check_steps(tried, [] if reply.correct else reply.steps)
    return reply


def check_progress(reply: Progress) -> Progress:
    for lesson in reply.lessons:
        Shape.parse(lesson.shape)
    parse_playable(reply.next.shape or str(CLASSIC))
    return reply


def check_room(reply: RoomReply) -> RoomReply:
    _require(read_code(reply.code) == reply.code, "its code is not one")
    _require(reply.replay().position.cells == reply.board, "its moves do not give its board")
    return reply


def check_room_games(room: RoomReply, reply: RoomGames) -> list[RoomGame]:
    for game in reply.games:
        room.replay(game)
    return reply.games


def check_page(page: Page) -> Page:
    _require(bool(page.games) or not page.next, "its list of games has no end")
    for record in page.games:
        record.replay()
    return page


def _check_description(position: Position, move: Move) -> None:
    _require(move.player is position.to_move, "its move is for the wrong side")
    _check_squares(position, [*move.reason_cells, *move.theme_cells])


def _check_steps(start: Position, steps: list[Move]) -> None:
    positions = replay(start, [step.index for step in steps])
    for position, step in zip(positions, steps, strict=False):
        _check_description(position, step)


def _check_squares(position: Position, squares: Iterable[int]) -> None:
    on_board = range(position.shape.size)
    _require(all(square in on_board for square in squares), "it names a square off the board")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)
