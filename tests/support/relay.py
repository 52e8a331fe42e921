"""Stands between the client and a real service, to delay, break or script its answers."""

import asyncio
import json
import urllib.error
import urllib.request

import httpx

from ttt_shared import Mark, read_position

URL = "http://127.0.0.2:8000"  # never dialled: respx answers for it


def problem(status, detail="no", code="refused"):
    return httpx.Response(
        status, json={"status": status, "title": "", "detail": detail, "code": code}
    )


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

    def act_as_release_1_0(self):
        """It says so, and the test fails if it is sent anything that came later."""
        self.faults["/health"] = httpx.Response(200, json={"service": "ttt", "version": "1.0.0"})
        forward = self.forward

        async def strictly(request):
            sent = await request.aread() + request.url.query
            assert request.url.path.split("/")[2] in (
                "move",
                "analysis",
                "review",
                "games",
                "stats",
            )
            assert b"level" not in sent
            return await forward(request)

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
            {"Authorization": request.headers.get("authorization", "")},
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
    size = {name: asked[name] for name in ("width", "height", "k")}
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
