"""The OpenAPI document is current, true, and enough to make a client from."""

import importlib
import json
import subprocess
from pathlib import Path
from uuid import uuid4

import pytest

from tests.support.api import ok
from tests.support.service import BIN, environment

DOCUMENT = Path(__file__).parents[2] / "docs" / "openapi.json"
OPERATIONS = 36


def test_the_published_document_is_the_one_served(api):
    served = ok(api.get("/schema/openapi.json"))
    assert json.loads(DOCUMENT.read_bytes()) == served, "it is stale: run scripts/openapi"
    assert "/v1/move" in api.get("/schema").text


def test_every_example_is_accepted_and_every_error_is_a_problem(api):
    tried = 0
    document = json.loads(DOCUMENT.read_bytes())
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            for status, reply in operation["responses"].items():
                assert (status >= "400") == ("application/problem+json" in reply.get("content", ()))
            body = operation.get("requestBody", {}).get("content", {}).get("application/json")
            if body and "{code}" not in path:
                assert api.request(method, path, json=body["schema"]["examples"][0]).is_success
                tried += 1
    assert tried == 15


@pytest.mark.slow
def test_a_generated_client_plays_a_game_and_saves_it(service_url, tmp_path, monkeypatch):
    (tmp_path / "config.json").write_text('{"post_hooks": []}')
    options = ["--meta=none", "--config=config.json", "--output-path=generated"]
    command = [BIN / "openapi-python-client", "generate", f"--path={DOCUMENT}", *options]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert len(list(tmp_path.glob("generated/api/*/[a-z]*.py"))) == OPERATIONS
    monkeypatch.syspath_prepend(tmp_path)
    generated, models, choose_move, save_game = (
        importlib.import_module(f"generated{name}")
        for name in ("", ".models", ".api.play.choose_move", ".api.records.save_game")
    )

    settings = {"token": str(uuid4()), "httpx_args": {"trust_env": False}}
    with generated.AuthenticatedClient(service_url, **settings) as client:
        board, moves = ".........", []
        while (reply := choose_move.sync(client=client, body=models.MoveRequest(board))).move:
            board = reply.board
            moves.append(reply.move.index)
        body = models.NewRecord(moves=moves, difficulty=models.Difficulty.HARD)
        assert save_game.sync(client=client, body=body).result == "draw"


@pytest.mark.slow
def test_generated_requests_get_no_500_and_no_reply_outside_the_schema(service_url, tmp_path):
    checks = [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
        "response_schema_conformance",
    ]
    options = [
        f"--url={service_url}",
        f"--header=Authorization: Bearer {uuid4()}",
        f"--checks={','.join(checks)}",
        "--phases=examples,fuzzing",
        "--max-examples=10",
        "--seed=1",
        "--generation-database=none",
        "--suppress-health-check=all",
        "--request-timeout=60",
    ]
    done = subprocess.run(
        [BIN / "schemathesis", "run", DOCUMENT, *options],
        env=environment(tmp_path, no_proxy="*", PYTHONUTF8="1"),
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    assert f"Tested: {OPERATIONS}" in done.stdout
