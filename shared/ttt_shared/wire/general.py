"""Health and errors."""

from typing import Annotated

from msgspec import Meta, Struct

SERVICE_NAME = "ttt"
DEFAULT_PORT = 8033


class Health(Struct):
    """Who is answering."""

    service: str
    version: str


class Problem(Struct):
    """An error, in the form of RFC 9457."""

    status: int
    title: str
    detail: Annotated[str, Meta(description="The cause, for people.")]
    code: Annotated[str, Meta(description="The cause, for programs. New codes may appear.")]
