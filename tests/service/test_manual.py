"""The manual's examples run, and give what it says that they give."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from uuid import uuid4

import pytest

from tests.support import minimax
from tests.support.api import ok
from tests.support.needs import skip_for_lack_of
from ttt_service.errors import STATUS_OF

ROOT = Path(__file__).parents[2]
DEFAULT_ADDRESS = re.compile(r"(http://)?(127\.0\.0\.1|localhost):8033")
API_PAGES = ["docs/api.md", "docs/api-rooms.md", "docs/api-records.md"]
RUNNERS = {
    "sh": ["sh", "-c"],
    "python": [sys.executable, "-c"],
    "js": ["node", "--input-type=module", "--eval"],
}


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def examples(page, languages):
    """Each example's language and code, and the output in the block right after it, if any."""
    pattern = r"^```(\w+)\n(.*?)^```\n(?:\n```(?:json|text)\n(.*?)^```)?"
    found = re.findall(pattern, read(page), re.M | re.S)
    return [
        pytest.param(language, code, shown, id=f"{page} {number}")
        for number, (language, code, shown) in enumerate(found)
        if language in languages and (language != "sh" or code.startswith("curl"))
    ]


def narrowed(value, shown):
    """`value` without the fields that a shortened example leaves out."""
    if isinstance(shown, dict):
        return {name: narrowed(value[name], part) for name, part in shown.items()}
    if isinstance(shown, list):
        return [narrowed(*pair) for pair in zip(value, shown, strict=True)]
    return value


@pytest.mark.parametrize(
    ("language", "code", "shown"),
    [each for page in API_PAGES for each in examples(page, RUNNERS)]
    + examples("README.md", ["sh"]),
)
def test_an_example_gives_what_is_shown(service_url, tmp_path, language, code, shown):
    for program in [RUNNERS[language][0], *["curl"] * (language == "sh")]:
        if not shutil.which(program):
            skip_for_lack_of(program)
    code, replaced = DEFAULT_ADDRESS.subn(service_url, code)
    assert replaced
    variables = os.environ | {"KEY": str(uuid4()), "no_proxy": "*"}
    command = [*RUNNERS[language], code]
    output = subprocess.check_output(command, env=variables, cwd=tmp_path, text=True)
    if language != "sh":
        assert output == shown
    elif shown:
        assert narrowed(json.loads(output), json.loads(shown)) == json.loads(shown)
    else:
        assert "code" not in json.loads(output)


def test_every_error_code_is_listed_with_its_status():
    listed = re.findall(r"^\| (\d+) \| `(\w+)`", read("docs/api.md"), re.M)
    assert {code: int(status) for status, code in listed} == STATUS_OF


def test_the_sample_export_line_is_what_the_service_writes(api):
    lines = re.findall(r'^\{"format":\d,"id".*\n', read("docs/formats.md"), re.M)
    ok(api.post("/v1/games/import", content="".join(lines)))
    assert api.get("/v1/games/export").text == "".join(lines)


def test_the_bot_joins_a_room_and_wins(api, service_url):
    (code,) = re.findall(r"^```py\n(.*?)^```", read("docs/api-rooms.md"), re.M | re.S)
    room = ok(api.post("/v1/rooms"), 201)
    path = f"/v1/rooms/{room['code']}"
    command = [sys.executable, "-c", code, f"{service_url}/#{room['code']}"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, env=os.environ | {"no_proxy": "*"}
    ) as bot:
        while room["phase"] != "over":
            if (room["phase"], room["to_move"]) == ("playing", "X"):
                asked = {"move": room["board"].index("."), "version": room["version"]}
                room = ok(api.post(f"{path}/moves", json=asked))
            else:
                room = ok(api.get(path, params={"after": room["version"]}))
        assert bot.stdout.read().split() == [b"Winner:", b"O"]


def test_the_worked_position_is_true(api):
    page = read("docs/how-it-thinks.md")
    board = re.search(r"X's turn in `(.*?)`", page)[1].replace("/", "")
    drawn = re.findall(r"[XO\d]", re.search(r"```text(.*?)```", page, re.S)[1])
    assert drawn == [str(index) if cell == "." else cell for index, cell in enumerate(board)]

    rows = re.findall(r"^\| (\d) \| (\w+) \| ?(\d?) \|", page, re.M)
    shown = {int(move): (outcome, int(plies) if plies else None) for move, outcome, plies in rows}
    assert shown == minimax.move_values(board, "X")

    counts = re.findall(r"^\| `(.*)` \| ([\d,]+) \| ([\d,]+) \|", page, re.M)
    assert len(counts) == 2
    for board, *shown in counts:
        nodes = ok(api.post("/v1/analysis", json={"board": board, "count_nodes": True}))["nodes"]
        assert shown == [f"{nodes['tree']:,}", f"{nodes['visited']:,}"]
