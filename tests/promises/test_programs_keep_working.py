"""The first promise: a program written against a release works with every later one."""

import json
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

import pytest

from tests.promises import surface
from tests.support.api import connect, ok

RELEASES = sorted((Path(__file__).parents[1] / "fixtures").glob("release_*"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def frozen(release, name):
    return json.loads((release / name).read_bytes())


@dataclass
class Values:
    """What a schema allows at one place in a request or a reply."""

    required: bool
    types: set = field(default_factory=set)
    choices: set = field(default_factory=set)  # empty unless the list is closed
    least: float = -inf
    most: float = inf


def places(document, schema, place, required=True, found=None):
    """Every place within a schema, by a name such as `body.moves[].index`."""
    found = {} if found is None else found
    values = found.setdefault(place, Values(required))
    if "$ref" in schema:
        schema = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    for option in schema.get("anyOf", []) + schema.get("oneOf", []) + schema.get("allOf", []):
        places(document, option, place, required, found)
    types = schema.get("type", "string" if "enum" in schema else [])
    values.types.update([types] if isinstance(types, str) else types)
    values.choices.update(schema.get("enum", ()))
    values.least = schema.get("minimum", values.least)
    values.most = schema.get("maximum", schema.get("maxItems", values.most))
    if place.endswith(".children[].children[]"):  # a search tree has no end
        return found
    for name, part in schema.get("properties", {}).items():
        places(document, part, f"{place}.{name}", name in schema.get("required", ()), found)
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            places(document, schema[keyword], f"{place}[]", True, found)
    return found


def contract(document, released):
    """The places of every released path's requests, and those of its replies."""
    requests, replies = {}, {}
    for path in released["paths"]:
        for method, operation in document["paths"][path].items():
            call = f"{method.upper()} {path}"
            requests[call] = Values(required=False)
            if operation.get("security"):
                requests[f"{call} key"] = Values(required=True)
            for each in operation.get("parameters", ()):
                name = f"{call} {each['in']} {each['name']}"
                places(document, each["schema"], name, each["required"], requests)
            for kind, body in operation.get("requestBody", {}).get("content", {}).items():
                places(document, body["schema"], f"{call} {kind}", True, requests)
            for status, reply in operation["responses"].items():
                replies[f"{call} {status}"] = Values(required=False)
                for header in reply.get("headers", ()):
                    replies[f"{call} {status} {header}"] = Values(required=False)
                for kind, body in reply.get("content", {}).items():
                    places(document, body["schema"], f"{call} {status} {kind}", True, replies)
    return requests, replies


@pytest.fixture
def served(service_url):
    with connect(service_url) as client:
        return ok(client.get("/schema/openapi.json"))


def test_every_request_is_still_taken(release, served):
    released = frozen(release, "openapi.json")
    (then, _), (now, _) = contract(released, released), contract(served, released)
    takes_anything = tuple(p for p, new in now.items() if p.endswith("[]") and not new.types)
    then = {place: old for place, old in then.items() if not place.startswith(takes_anything)}
    assert then.keys() - now.keys() == set()
    for place, old in then.items():
        new = now[place]
        assert new.types >= old.types or not new.types, place
        assert new.choices >= old.choices or not new.choices, place
        assert new.least <= old.least <= old.most <= new.most, place
        assert new.required <= old.required, place
    released_calls = tuple(f"{place} " for place in then if place.count(" ") == 1)
    added = [place for place in now.keys() - then.keys() if place.startswith(released_calls)]
    needed = [place for place in added if now[place].required and "[]" not in place]
    assert [place for place in needed if place.rpartition(".")[0] not in added] == []


def test_every_reply_keeps_its_fields_and_no_closed_list_grows(release, served):
    released = frozen(release, "openapi.json")
    (_, then), (_, now) = contract(released, released), contract(served, released)
    assert then.keys() - now.keys() == set()
    for place, old in then.items():
        new = now[place]
        assert new.types <= old.types, place
        assert new.choices == old.choices, place
        assert new.required >= old.required, place


def test_generated_clients_keep_their_names(release, served):
    released = frozen(release, "openapi.json")
    assert released["components"]["schemas"].keys() <= served["components"]["schemas"].keys()
    for path, operations in released["paths"].items():
        for method, old in operations.items():
            new = served["paths"][path][method]
            assert (new["operationId"], new["tags"]) == (old["operationId"], old["tags"])


def test_every_command_flag_and_variable_is_still_there(release):
    now = surface.commands()
    for command, flags in frozen(release, "surface.json")["commands"].items():
        for flag, old in flags.items():
            new = now[command][flag]
            assert (new["is_flag"], new["variable"]) == (old["is_flag"], old["variable"]), flag
            assert set(new["choices"]) >= set(old["choices"]), flag
        needed = {flag for flag, new in now[command].items() if new["required"]}
        assert needed <= {flag for flag, old in flags.items() if old["required"]}, command


def test_every_python_name_is_still_there(release):
    now = surface.python_names()
    for name, old in frozen(release, "surface.json")["python"].items():
        new = now[name]
        assert new.get("value") == old.get("value"), name
        assert set(new.get("bases", ())) >= set(old.get("bases", ())), name
        released, parameters = old.get("parameters", []), new.get("parameters", [])
        assert parameters[: len(released)] == released, name
        assert all("=" in added for added in parameters[len(released) :]), name
