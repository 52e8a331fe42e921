import gc
import os

import pytest
from hypothesis import settings

from tests.support.postgres import Postgres
from tests.support.service import Service

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the tests that are marked slow")


def pytest_collection_modifyitems(config, items):
    def is_slow(item):
        is_heavy = {"postgres", "browser", "play"} & set(item.fixturenames)
        is_chosen = item.get_closest_marker("quick")
        return item.get_closest_marker("slow") or (is_heavy and not is_chosen)

    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if is_slow(item)])
        items[:] = [item for item in items if not is_slow(item)]


def pytest_collection_finish():
    gc.freeze()  # or every full collection walks all that has been imported


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every test away from the developer's own games and settings."""
    for name in list(os.environ):
        if name.startswith("TTT_") and not name.startswith("TTT_TESTS_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TTT_DATA_DIR", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(scope="session")
def service_url(tmp_path_factory):
    """One real service for all tests. Each test keeps its records apart with a key of its own."""
    with Service(tmp_path_factory.mktemp("service"), TTT_WRITE_RATE="0") as service:
        yield service.url


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def sqlite_file(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def sqlite_url(sqlite_file):
    return f"sqlite:///{sqlite_file}"
