"""The engine's exercises, put as the API's replies and as stored mistakes.

On larger boards these run in a search process, as `answers` does.
"""

import hashlib

from ttt_engine import Exercise, Limit, exercises_in, judge_exercise
from ttt_service import answers
from ttt_service.study.notebook import Mistake
from ttt_shared import CLASSIC, Position, Shape
from ttt_shared.wire.learning import PuzzleKind, PuzzleMoveReply, PuzzleReply
from ttt_shared.wire.records import Record


def as_puzzle(exercise: Exercise, limit: Limit) -> PuzzleReply:
    position, answer = exercise.position, exercise.answers[0]
    ruling = judge_exercise(exercise, answer, limit, would=True)
    line = [answer, *ruling.line]
    return PuzzleReply(
        **answers.position_fields(position),
        **answers.comment_fields(ruling.comment),
        kind=PuzzleKind(exercise.kind),
        win_in=exercise.win_in,
        solutions=list(exercise.answers),
        line=line,
        steps=answers.steps_of(position, line, position.to_move),
    )


def judge(exercise: Exercise, move: int, limit: Limit) -> PuzzleMoveReply:
    """The first move settles it, so a right one gets no reply."""
    after, ruling = exercise.position.play(move), judge_exercise(exercise, move, limit)
    refutation = () if ruling.is_correct else ruling.line
    steps = answers.steps_of(after, refutation, exercise.position.to_move)
    return answers.try_reply(after, ruling.is_correct, ruling.comment, steps, [])


def mistakes_in(record: Record, limit: Limit) -> list[Mistake]:
    level = f"level {record.level or record.difficulty.level}"
    return [
        Mistake(
            game=record.id,
            place=place,
            opponent=record.difficulty.title() if record.shape == CLASSIC else level,
            shape=str(record.shape),
            rules=record.rules,
            cells=exercise.position.cells,
            to_move=exercise.position.to_move,
            pattern=_pattern(exercise),
            kind=exercise.kind,
            win_in=exercise.win_in,
            answers=exercise.answers,
            theme=exercise.theme,
            prompt=exercise.prompt,
        )
        for place, exercise in exercises_in(record.replay(), record.human, limit).items()
    ]


def exercise_of(mistake: Mistake, tries: int) -> Exercise:
    """Turned or mirrored: another way at each try, and never as it was played if it can differ."""
    position = Position(Shape.parse(mistake.shape), mistake.cells, mistake.to_move, mistake.rules)
    played = Exercise(
        position, mistake.kind, mistake.win_in, mistake.answers, mistake.theme, mistake.prompt
    )
    others = [each for each in _images(played) if each.position != position] or [played]
    return others[(mistake.place + tries) % len(others)]


def _images(exercise: Exercise) -> list[Exercise]:
    return list({each.position: each for each in map(exercise.turned, range(8))}.values())


def _pattern(exercise: Exercise) -> str:
    position, cells = exercise.position, min(each.position.cells for each in _images(exercise))
    whole = f"{position.shape} {position.rules} {position.to_move} {cells}"
    return hashlib.sha256(whole.encode()).hexdigest()[:16]
