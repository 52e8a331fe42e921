"""Cuts an export that is too large for one request into parts that are not."""

import json
from collections.abc import AsyncIterable, AsyncIterator

from ttt_shared.wire.records import MAX_IMPORT_BYTES

PART_BYTES = MAX_IMPORT_BYTES // 4  # so that each holds the service's database only briefly


async def in_parts(export: AsyncIterable[bytes]) -> AsyncIterator[tuple[bytes, int]]:
    """Each part, in whole lines, and the number of lines before it. What fits is not cut."""
    held, most, lines_before = bytearray(), MAX_IMPORT_BYTES, 0
    async for chunk in export:
        held += chunk
        while len(held) > most:
            most, encoding = PART_BYTES, json.detect_encoding(held)
            line_end = max(held.rfind(b"\n", 0, most), 0) or held.rfind(b"\r", 0, most)
            # In UTF-16, the line end's other byte may follow it.
            unit = len("..".encode(encoding)) - len(".".encode(encoding))
            cut = (line_end // unit + 1) * unit if line_end > 0 else most
            part = bytes(held[:cut])
            del held[:cut]
            yield part, lines_before
            lines_before += part.count(b"\n") or part.count(b"\r")
    if held or not lines_before:
        yield bytes(held), lines_before
