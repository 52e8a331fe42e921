"""A player's own mistakes as exercises: those key moments of a game whose answer is proven."""

from dataclasses import replace

from ttt_engine.classic import coach as classic_coach
from ttt_engine.exercises import Exercise, within
from ttt_engine.explain import punishment, winning_idea
from ttt_engine.grading import turning_point
from ttt_engine.interface import Limit
from ttt_engine.large import review as large_review
from ttt_engine.large.board import Board
from ttt_engine.large.limits import Budget
from ttt_engine.moments import key_moments
from ttt_engine.win_search import WinSearch, longer_win, longest_puzzle
from ttt_shared import CLASSIC, Mark, Position
from ttt_shared.game import Game
from ttt_shared.vocabulary import Theme

_WITHIN_SIGHT = 4  # moves: a longer win is no fair exercise
# Positions.
_FOR_THE_REVIEW = 6_000
_FOR_A_MOMENT = 5_000
_FOR_A_DEFENCE = 500


def exercises_in(game: Game, human: Mark, limit: Limit) -> dict[int, Exercise]:
    """By the place of the human's move, the most instructive first.

    A threat that was overlooked in a game already lost has no `answers`. It cannot be set, but its
    theme is still one to learn.
    """
    review = classic_coach.review if game.shape == CLASSIC else large_review.review
    judgements = review(game, replace(limit, positions=min(limit.positions, _FOR_THE_REVIEW)))
    budget, found = Budget(limit), {}
    with budget.part():
        for place in key_moments(game, judgements, turning_point(game, judgements)):
            position, played = game.positions[place], game.moves[place]
            if position.to_move is human and (exercise := _exercise(position, played, budget)):
                found[place] = exercise
    return found


def _exercise(position: Position, played: int, budget: Budget) -> Exercise | None:
    search, most = WinSearch(budget), min(_WITHIN_SIGHT, longest_puzzle(position.rules))
    board, exercise = Board.of(position), None
    with budget.turn(_FOR_A_MOMENT):
        # A side that is quicker need not defend, so at each length its own win comes first.
        for moves in range(1, most + 1):
            if search.win(board, moves):
                return _missed_win(position, played, moves, search)
            if line := search.quickest_line(board.play(played), moves):
                exercise = _missed_defence(position, played, line, search)
                break
    return exercise and _without_later_losses(exercise, budget)


def _missed_win(position: Position, played: int, moves: int, search: WinSearch) -> Exercise | None:
    board = Board.of(position)
    answers = search.solutions(board, moves)
    if played in answers:
        return None
    theme = winning_idea(position, search.line(board, answers[0], moves)).theme
    prompt = f"You can win {within(moves)}. Find the {'move' if moves == 1 else 'first'}."
    return Exercise(position, "win", moves, tuple(answers), theme or Theme.SPACE, prompt)


def _missed_defence(
    position: Position, played: int, line: tuple[int, ...], search: WinSearch
) -> Exercise | None:
    """`line` is how the move that was played loses."""
    board, you, moves = Board.of(position), position.to_move, (len(line) + 1) // 2
    threat = search.fewest_moves(board.passed(), moves)
    if threat is None:  # the move made its own trouble, and nearly any other would do
        return None
    threats_of_ours = board.gaps(board.mine[2])
    answers = sorted(search.defences(board, moves), key=lambda move: threats_of_ours >> move & 1)
    theme = punishment(position, played, line, you).theme
    prompt = f"{you.other} threatens to win {within(threat)}. Find a move that holds."
    return Exercise(position, "defend", moves, tuple(answers), theme or Theme.SPACE, prompt)


def _without_later_losses(exercise: Exercise, budget: Budget) -> Exercise:
    """So a defence is refused only with a proof, and one that really holds is always accepted.

    On an open board the converse cannot be had: an answer stops the threat, and a short search
    finds no other win against it. With no answer left, the game was lost before.
    """
    board = Board.of(exercise.position)
    answers = tuple(
        move
        for move in exercise.answers
        if not longer_win(board.play(move), _FOR_A_DEFENCE, budget)
    )
    return replace(exercise, answers=answers)
