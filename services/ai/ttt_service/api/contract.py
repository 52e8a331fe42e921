"""What a route takes and gives, declared beside its handler for the OpenAPI document."""

from dataclasses import dataclass, field

JSON = "application/json"
JSON_LINES = "application/x-ndjson"


@dataclass(frozen=True, kw_only=True)
class Contract:
    """`errors` are problem codes. Those that follow from the other fields are implied."""

    replies: dict[int, type | None]
    body: type | None = None
    example: dict[str, object] = field(default_factory=dict)
    query: type | None = None
    errors: tuple[str, ...] = ()
    needs_key: bool = False
