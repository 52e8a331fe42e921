"""Any web page may call the stateless routes, and none can reach the records."""

import pytest

ALLOW_ORIGIN = "access-control-allow-origin"


def preflight(api, path, method):
    headers = {"Origin": "https://example.org", "Access-Control-Request-Method": method}
    return api.options(path, headers=headers)


@pytest.mark.parametrize("path", ["/v1/move", "/v1/analysis", "/v1/position", "/v1/game/read"])
def test_a_page_may_post_json_but_not_a_key(api, path):
    reply = preflight(api, path, "POST")
    assert (reply.status_code, reply.headers[ALLOW_ORIGIN]) == (204, "*")
    assert reply.headers["access-control-allow-methods"] == "POST"
    assert reply.headers["access-control-allow-headers"] == "Content-Type"


def test_a_page_may_read_answers_and_refusals(api):
    for reply in (
        api.post("/v1/move", json={"board": "........."}),
        api.post("/v1/move", json={"board": "?"}),
        api.get("/health"),
        api.get("/schema/openapi.json"),
    ):
        assert reply.headers[ALLOW_ORIGIN] == "*"


@pytest.mark.parametrize("path", ["/v1/games", "/v1/stats", "/v1/games/export", "/v1/games/import"])
def test_no_page_passes_the_preflight_for_records(api, path):
    assert ALLOW_ORIGIN not in preflight(api, path, "GET").headers
