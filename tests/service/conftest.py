import pytest

from tests.support.api import connect, serve_in_thread
from ttt_service import limit_log
from ttt_service.pool import SearchPool

DATABASES = ["sqlite", pytest.param("postgres", marks=pytest.mark.slow)]


@pytest.fixture(scope="session")
def postgres_service_url(postgres):
    with serve_in_thread(postgres.new_database()) as url:
        yield url


@pytest.fixture
def api(service_url):
    with connect(service_url) as client:
        yield client


@pytest.fixture(params=DATABASES)
def records_url(request):
    """A running service, once on each kind of database."""
    name = "service_url" if request.param == "sqlite" else "postgres_service_url"
    return request.getfixturevalue(name)


@pytest.fixture
def player(records_url):
    """A client whose key has no games yet."""
    with connect(records_url) as client:
        yield client


@pytest.fixture(params=DATABASES)
def empty_database(request, sqlite_url):
    """The URL of a database without tables, once of each kind."""
    if request.param == "sqlite":
        return sqlite_url
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def limits_logged(caplog, monkeypatch):
    """Gives the lines that this process has logged about limits, as if it had just started."""
    monkeypatch.setattr(limit_log, "_last_reached", {})
    return lambda: [line for line in caplog.messages if line.startswith("A limit is reached")]


@pytest.fixture
def searches_begun(monkeypatch):
    """Grows by one for each search that a service in this process asks its pool for."""
    begun, run = [], SearchPool.run

    async def counted(pool, search, limit, address):
        if address:  # a search of saved games for mistakes has no caller, and a pool of its own
            begun.append(True)
        return await run(pool, search, limit, address)

    monkeypatch.setattr(SearchPool, "run", counted)
    return begun
