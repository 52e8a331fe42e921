"""What the coach tells a player, in games that people have really lost."""

import random

import pytest

from tests.engine import claims
from tests.engine.test_one_account import assert_is_one_account
from tests.support import minimax
from ttt_engine import Limit, make_puzzle
from ttt_service import answers
from ttt_shared import CLASSIC, Mark, Position, Shape
from ttt_shared.game import square_name, square_named
from ttt_shared.game_files import load_game

GOMOKU = Shape(15, 15, 5)
BRIEF = Limit(positions=4_000)


def game_of(moves):
    return load_game(moves, None if ":" in moves else GOMOKU).game


def review_of(moves, positions=12_000):
    return answers.review(game_of(moves), Limit(positions=positions), Mark.X)


def names(squares):
    return {square_name(GOMOKU, square) for square in squares}


def first_moment(reply, player=Mark.X):
    return next(reply.moves[at] for at in reply.key_moments if reply.moves[at].player is player)


def test_an_open_three_is_met_by_a_block_and_not_by_a_four_that_delays():
    move = first_moment(review_of("h8 h7 i9 g7 j10 i7 f8 f7 e8 j7"))
    assert (move.square, move.grade, move.theme) == ("f8", "blunder", "open_three")
    assert names(move.theme_cells) == {"g7", "h7", "i7"}
    assert names(move.better) == {"f7", "j7"}
    assert "Block at " in move.comment
    assert [step.theme for step in move.steps] == ["open_four", "open_four", None]


def test_a_winner_is_shown_their_own_missed_win_and_is_called_you():
    reply = review_of("h8 i9 i7 g9 h7 h9 j9 f9 e9 f7 i8 f8 f6 k10 j7 k7 j8 k8 j6 j10 j5")
    move = first_moment(reply)
    assert (move.square, move.grade, move.theme) == ("f6", "missed_win", "open_four")
    assert move.heading == "Move 13, your f6: missed win"
    assert move.comment.startswith("There was a much quicker win. You could play k10")
    assert reply.summary[Mark.X].startswith("You: ")
    assert "missed win" in reply.summary[Mark.X]
    assert reply.summary[Mark.O].startswith("O: ")


@pytest.mark.parametrize("positions", [2_000, pytest.param(30_000, marks=pytest.mark.slow)])
def test_the_grade_the_words_and_the_graph_agree_in_a_game_that_slides_away(positions):
    moves = (
        "h8 g9 g7 h7 i9 f6 j10 k11 i8 j8 i10 i11 h10 g10 h9 i6 k10 l10 h11 h12 j9 g12 k9 l9 k7 g11 "
        "g8 g13"
    )
    reply = review_of(moves, positions)
    assert_is_one_account(game_of(moves), reply)
    assert reply.moves[reply.turning_point].best_chance > 0.1
    assert names(first_moment(reply).theme_cells) - {"g11"} == {"g9", "g10", "g12"}


def test_a_move_made_in_a_hopeless_game_did_not_lose_it_but_may_be_the_lesson():
    reply = review_of("h8 h9 a1 i9 a3 j9 a5 k9 l9 g9")
    move = first_moment(reply)
    assert reply.turning_point < 6
    assert (move.square, names(move.theme_cells)) == ("a5", {"h9", "i9", "j9"})
    assert move.grade in ("lost", "hopeless")
    assert names(move.better) == {"g9", "k9"}
    assert move.heading == f"Move 7, your a5, in a {move.grade} game"
    assert "holds out longer" in move.comment


@pytest.mark.slow
@pytest.mark.parametrize(
    ("moves", "lost_by"),
    [
        (
            "h8 i7 h7 h6 h9 j8 k9 h10 g5 i9 k7 i6 i8 k6 j6 i5 f12 i4 i3 g6 f6 h4 f8 j4 k3 k4 g4 l4",
            21,
        ),
        ("h8 i8 i9 h9 g10 g7 g11 g8 h10 j8 f10 i10 f7 j9 j11 k10 l11 g6 h7 g5 g9 g4", 11),
        ("h8 h7 i9 g7 h10 i7 j7 j8 k9 h9 i11 f7 e7 g8 i10 i12 j10 g10 h12 l8 g13", 12),
    ],
)
def test_the_turning_point_is_the_move_that_rapfi_names(moves, lost_by):
    in_four_seconds = 140_000
    assert review_of(moves, positions=in_four_seconds).turning_point + 1 == lost_by


def test_a_loss_that_no_beginner_could_see_is_not_the_first_lesson():
    reply = review_of("h8 j6 g7 j10 g8 j7 g9 g6 f8 i8 g10 g11 h7 j9 j8 e8 h6 e9 h9 h10 h5")
    assert len(first_moment(reply, Mark.O).line) <= 7


def test_the_computer_names_its_threat_before_what_it_prevents():
    position = game_of("h8 g9 h7 h10 h6 h5 i7 g7 j8 g5 i8").position
    move = answers.move_reply(position, square_named(GOMOKU, "g8")).move
    assert move.reason == "block_fork"  # as released
    assert move.comment.startswith("O plays g8, which makes a four, g5–g9, and ")
    assert (move.theme, names(move.theme_cells)) == ("four", {"g5", "g7", "g8", "g9"})


def test_a_corner_that_loses_too_is_not_starred():
    assert review_of("3x3:3 O c1 a2 b3 b1").moves[3].better == [4]


@pytest.mark.parametrize("moves", ["3x3:3 X a1 b1 b2 c3 a3", "h8 a1 i8 a3 j8 a5 k8"])
def test_a_hint_in_a_lost_position_says_first_that_every_move_loses(moves):
    position = game_of(moves).position
    hint = answers.analysis(position, False, BRIEF, position.to_move).moves[0]
    assert hint.comment.startswith("Every move loses. You could ")


def test_the_distance_to_a_win_has_its_unit():
    hint = answers.analysis(game_of("h8 a1 i8 a3 j8 a5").position, False, BRIEF).moves[0]
    assert "It wins within 2 moves." in hint.comment


def retry(position, square, chance, best_chance):
    return answers.review_move(position, square, chance, best_chance, BRIEF)


@pytest.mark.parametrize("every", [60, pytest.param(3, marks=pytest.mark.slow)])
def test_on_3x3_a_try_is_correct_just_when_it_keeps_the_outcome(every):
    worth, verdicts = {"win": 1, "draw": 0.5, "loss": 0}, set()
    for board, mark in sorted(minimax.playable())[::every]:
        position = Position(CLASSIC, board, mark)
        values = {at: value[0] for at, value in minimax.move_values(board, mark).items()}
        worst, best = min(map(worth.get, values.values())), max(map(worth.get, values.values()))
        for square in values if worst < best else ():
            tried = retry(position, square, worst, best)
            assert tried.correct == (worth[values[square]] == best), (board, mark, square)
            assert (tried.move.outcome, tried.board) == (
                values[square],
                position.play(square).cells,
            )
            verdicts.add(tried.correct)
    assert verdicts == {True, False}


def test_a_wrong_try_is_shown_its_refutation_and_not_the_answer():
    position = game_of("h8 h7 i9 g7 j10 i7").position
    wrong, right = (retry(position, square_named(GOMOKU, at), 0, 0.6) for at in ("h9", "j7"))
    assert (wrong.correct, right.correct, right.steps) == (False, True, [])
    assert names(wrong.move.theme_cells) == {"g7", "h7", "i7"}
    assert "completes five in a row" in wrong.steps[-1].comment
    assert "Block" not in wrong.move.comment
    assert "blocks O's open three" in right.move.comment


def test_in_a_lost_game_a_try_need_only_meet_the_threat():
    position = game_of("h8 a1 i8 a3 g9 a5 g10 o1 g8").position  # a double three
    block, idle = (retry(position, square_named(GOMOKU, at), 0, 0) for at in ("j8", "o15"))
    assert (block.correct, idle.correct) == (False, False)  # the other three is still there
    position = game_of("h8 a1 i8 a3 g9 a5 g10 o1 j8").position
    block, idle = (retry(position, square_named(GOMOKU, at), 0, 0) for at in ("g8", "o15"))
    assert (block.correct, idle.correct) == (True, False)
    position = game_of("h8 a1 i8 a2 g9 a3 g10 o1 j8").position
    assert not retry(position, square_named(GOMOKU, "a4"), 0, 0).correct  # a four that only delays


@pytest.mark.parametrize(
    ("moves", "square", "words"),
    [
        ("h8 a1 i8 a3 k8", "g8", "which blocks your open three, h8–k8."),
        ("h8 a1 i8 a3 j8 a5 k8", "g8", "which blocks one end of your open four, h8–k8."),
    ],
)
def test_a_block_is_called_what_it_is(moves, square, words):
    reply = answers.move_reply(game_of(moves).position, square_named(GOMOKU, square))
    assert reply.move.comment.endswith(words)


def test_a_block_at_the_wrong_end_is_called_that():
    move = review_of("h8 h10 g9 i9 i7 f10 g10 g11 j8 h12 e9 i12 i8 f12 e13 g12 e12 j12").moves[8]
    assert move.comment.startswith("This is the wrong place to block O's open three, i9–g11. ")
    assert "Block at f12 first, to prevent that." in move.comment


def test_a_sure_loss_is_not_called_probable_and_what_was_estimated_is_said():
    move = first_moment(review_of("h8 h7 i9 g7 j10 i7 f8 f7 e8 j7"))
    assert (move.chance, move.heading) == (0, "Move 7, your f8: lost from here on")
    assert move.comment.endswith(f"Your chances were an estimated {move.best_chance:.0%}.")
    assert "makes an open four: it can win at either end, and only one" in move.comment


def test_a_summary_does_not_praise_moves_that_were_not_judged():
    assert review_of("h8 h9 i8 i9 j8", positions=0).summary[Mark.O] == "O: 2 moves not judged"


@pytest.mark.parametrize("board", ["15x15:5", "3x3:3"])
def test_a_wrong_try_at_a_puzzle_is_told_why(board):
    shape, rng = Shape.parse(board), random.Random(5)
    puzzle = make_puzzle(shape, 3, rng, Limit())
    position, you = puzzle.position, puzzle.position.to_move
    wrong = [move for move in position.legal_moves if move not in puzzle.solutions]
    for move in rng.sample(wrong, min(len(wrong), 25)):
        reply = answers.puzzle_move(position, 3, move, Limit())
        assert not reply.correct
        assert reply.reply.square in reply.comment or shape == CLASSIC
        assert reply.comment.endswith(("So that does not win in 3 moves.", "wins."))
        claims.check_theme(reply.theme, reply.theme_cells, position, [move, reply.reply.index])
        assert f"{you.other} " in reply.comment


def test_a_threat_is_not_crowded_by_an_open_three_that_it_prevents():
    position = game_of("h8 g8 g7 h9 e5 i9 f6 d4 f7 f9 g9 h7 e10 i8").position
    reply = answers.move_reply(position, square_named(GOMOKU, "i7"))
    assert reply.move.comment.endswith("plays i7, which makes an open three, i7–g9.")
