"""Stands between the client and a real service, to delay, break or script its answers."""

import asyncio
import json
import re
import urllib.error
import urllib.request

import httpx

from ttt_shared import Mark, read_position

URL = "http://127.0.0.2:8000"  # never dialled: respx answers for it
_NEW_IN_1_2 = {
    "/v1/review/move",
    "/v1/swap2",
    "/v1/study",
    "/v1/progress",
    "ending",
    "won_by",
    "terms",
    "heading",
    "key_moments",
    "steps",
    "summary",
    "theme",
    "theme_cells",
}
_NEW_IN_1_1 = {
    "/v1/puzzle",
    "/v1/rooms",
    "/v1/tree",
    "best_chance",
    "better",
    "chance",
    "comment",
    "grade",
    "turning_point",
}
_CAME_AFTER = {"1.0": _NEW_IN_1_1 | _NEW_IN_1_2, "1.1": _NEW_IN_1_2}


def problem(status, detail="no", code="refused"):
    return httpx.Response(
        status, json={"status": status, "title": "", "detail": detail, "code": code}
    )


def changed(change):
    """A fault that edits the true reply's JSON."""

    def tamper(response):
        body = json.loads(response.content)
        change(body)
        return httpx.Response(200, json=body)

    return tamper


class Relay:
    url = URL

    def __init__(self, router, service_url):
        self.paths = []
        self.waiting = 0  # requests at the gate
        self.faults = {}  # path: a response, an exception, or a function of the true response
        self.script = []  # squares for the computer to play, before it thinks for itself
        self.gate = asyncio.Event()
        self.gate.set()
        self._service_url = service_url
        router.route(url__startswith=URL).mock(side_effect=self.answer)

    async def answer(self, request):
        self.paths.append(request.url.path)
        self.last_request = request
        self.waiting += 1
        try:
            await self.gate.wait()
        finally:
            self.waiting -= 1
        fault = self.faults.get(request.url.path)
        if isinstance(fault, Exception):
            raise fault
        if isinstance(fault, httpx.Response):
            return fault
        if self.script and request.url.path == "/v1/move":
            return scripted(request, self.script.pop(0))
        response = await self.forward(request)
        return fault(response) if fault else response

    def act_as_release(self, release):
        """It says so, leaves out what came later, and fails the test if it is sent any of that."""
        health = {"service": "ttt", "version": f"{release}.0"}
        self.faults["/health"] = httpx.Response(200, json=health)
        forward, later = self.forward, _CAME_AFTER[release]

        def without_later(fields):
            return {name: value for name, value in fields.items() if name not in later}

        async def strictly(request):
            sent = await request.aread() + request.url.query
            assert not [word for word in later if request.url.path.startswith(word)]
            assert not re.search(rb'"you"|rules|resigned|include|clock|accepts_terms', sent)
            assert release != "1.0" or b"level" not in sent
            reply = await forward(request)
            if not request.url.path.startswith(("/v1/analysis", "/v1/review", "/v1/rooms")):
                return reply
            return httpx.Response(reply.status_code, json=reply.json(object_hook=without_later))

        self.forward = strictly

    async def forward(self, request):
        if b"after=" in request.url.query:  # a wait in a room would hold its thread too long
            await asyncio.sleep(0.05)
            request.url = request.url.copy_remove_param("after")
        return await asyncio.to_thread(self._forward, request, await request.aread())

    def _forward(self, request, body):
        onward = urllib.request.Request(
            self._service_url + request.url.raw_path.decode(),
            body or None,
            {name: value for name, value in request.headers.items() if name == "authorization"},
            method=request.method,
        )
        try:
            reply = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(onward)
        except urllib.error.HTTPError as refusal:
            reply = refusal
        with reply:
            headers = {"Content-Type": reply.headers.get("Content-Type", "")}
            return httpx.Response(reply.status, content=reply.read(), headers=headers)


def scripted(request, index):
    asked = json.loads(request.content)
    size = {name: asked[name] for name in ("width", "height", "k", "rules") if name in asked}
    after = read_position(asked["board"], to_move=Mark(asked["to_move"]), **size).play(index)
    row, col = divmod(index, size["width"])
    move = {"index": index, "row": row, "col": col, "player": asked["to_move"], "reason": "other"}
    return httpx.Response(
        200,
        json=dict(
            size,
            board=after.cells,
            to_move=after.to_move,
            status=after.outcome.status,
            winner=after.outcome.winner,
            winning_cells=after.outcome.winning_cells,
            move=move | {"reason_cells": []},
        ),
    )
