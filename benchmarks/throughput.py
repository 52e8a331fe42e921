"""Requests a second of `/v1/move` on Hard, beside a Litestar handler that only takes the body.

    python -m benchmarks.throughput [--beside FOLDER]

Needs wrk. Both get every playable 3×3 position in turn, in short rounds that alternate.
With FOLDER, the baseline is the `ttt-service` there: another release.
"""

import argparse
import json
import multiprocessing
import re
import socket
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import msgspec
import psutil
import uvicorn
from litestar import Litestar, post

from benchmarks.serving import fresh_service
from tests.support import minimax
from tests.support.service import BIN
from ttt_service.server import listen

ROUNDS = 15
SCRIPT = """
local bodies, requests, sent = {%s}, {}, 0
function init()
  for place, body in ipairs(bodies) do
    requests[place] = wrk.format("POST", "/v1/move", {["Content-Type"] = "application/json"}, body)
  end
end
function request()
  sent = sent + 1
  return requests[sent %% #requests + 1]
end
"""


class Body(msgspec.Struct):
    board: str
    to_move: str
    difficulty: str


@post("/v1/move", status_code=200)
async def bare_move(data: Body) -> dict[str, int]:
    return {"index": 0}


def serve_bare(listener: socket.socket) -> None:
    app = Litestar([bare_move], openapi_config=None, logging_config=None)
    config = uvicorn.Config(app, access_log=False, ws="none", log_level="warning")
    uvicorn.Server(config).run([listener])


def load(url: str, pid: int, script: Path, seconds: int = 1) -> tuple[float, float]:
    """Requests a second by the clock, and for each second of the server's CPU time."""
    server = psutil.Process(pid)
    before = sum(server.cpu_times()[:2])
    command = ["wrk", "-t1", "-c32", f"-d{seconds}s", "--timeout=30s", f"-s{script}", url]
    report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report or "Socket errors" in report:
        raise SystemExit(report)
    count = int(re.findall(r"(\d+) requests in", report)[0])
    rate = float(re.findall(r"Requests/sec: +(\S+)", report)[0])
    return rate, count / (sum(server.cpu_times()[:2]) - before)


def main() -> None:
    bodies = [
        json.dumps({"board": board, "to_move": mark, "difficulty": "hard"})
        for board, mark in minimax.playable()
    ]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beside", type=Path, metavar="FOLDER")
    with ExitStack() as stack:
        script = Path(stack.enter_context(tempfile.TemporaryDirectory()), "moves.lua")
        script.write_text(SCRIPT % ",".join(f"'{body}'" for body in bodies))
        releases = filter(None, (BIN, parser.parse_args().beside))
        services = [stack.enter_context(fresh_service(programs)) for programs in releases]
        servers = [(service.url, service.process.pid) for service in services]
        if len(servers) == 1:
            listener = listen("127.0.0.1", 0)
            bare = multiprocessing.Process(target=serve_bare, args=(listener,), daemon=True)
            bare.start()
            servers.append((f"http://127.0.0.1:{listener.getsockname()[1]}", bare.pid))
        for server in servers:
            load(*server, script, seconds=8)  # to warm up
        rounds = [[load(*server, script) for server in servers] for _ in range(ROUNDS)]

    print(f"{'median of ' + str(ROUNDS):24}{'ttt':>8}{'other':>8}{'ratio':>8}")
    for place, name in enumerate(("requests a second", "requests a CPU second")):
        ours, theirs = ([each[side][place] for each in rounds] for side in (0, 1))
        ratio = median(one / other for one, other in zip(ours, theirs, strict=True))
        print(f"{name:24}{median(ours):8,.0f}{median(theirs):8,.0f}{ratio:8.2f}")


if __name__ == "__main__":
    main()
