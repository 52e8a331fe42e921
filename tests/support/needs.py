"""Programs that some tests need, and that a developer's machine may lack."""

import os

import pytest


def skip_for_lack_of(what):
    """In CI a skipped test is a failed one."""
    if os.environ.get("TTT_TESTS_REQUIRE_ALL"):
        pytest.fail(f"{what} is not installed")
    pytest.skip(f"{what} is not installed")
