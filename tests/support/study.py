"""Calling Study on a chosen day."""

from datetime import date, timedelta

from tests.support.api import ok
from tests.support.service import wait_for


def on(day):
    return str(date(2026, 3, 1) + timedelta(day))


def progress(player, day=0):
    """Once every game has been searched for mistakes."""

    def settled():
        reply = ok(player.get("/v1/progress", params={"today": on(day)}))
        return not reply["unexamined_games"] and reply

    return wait_for(settled, seconds=300)


def task(player, day=0, **asked):
    return ok(player.post("/v1/study/task", json=asked | {"today": on(day)}))


def attempt(player, task, moves, day=0, **fields):
    asked = {"task": task["id"], "moves": moves, "today": on(day)}
    return ok(player.post("/v1/study/try", json=asked | fields))


def solve(player, task, day=0, **fields):
    moves, tried = [], task
    while not tried.get("is_solved"):
        moves.append(tried["solutions"][0])
        tried = attempt(player, task, moves, day, **fields)
        assert tried["correct"]
        moves += [tried["reply"]["index"]] if tried["reply"] else []
    return tried


def miss(player, task, day=0):
    empty = {index for index, cell in enumerate(task["board"]) if cell == "."}
    wrong = sorted(empty - {*task["solutions"], *task["forbidden"]})
    tried = attempt(player, task, wrong[:1], day)
    assert not tried["correct"]
    return tried
