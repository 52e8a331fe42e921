"""What a running service needs to know."""

import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote, unquote_plus

DATABASE_FILE = "games.sqlite3"
DEFAULT_WRITE_RATE = 600

_UNREADABLE = "it cannot be read: check the port, and percent-encode any / ? # in the password"


@dataclass(frozen=True)
class PostgresAddress:
    keywords: dict[str, str] = field(repr=False)  # as libpq takes them


@dataclass(frozen=True)
class Settings:
    database: Path | PostgresAddress
    write_rate: int = DEFAULT_WRITE_RATE
    workers: int = 1


def read_database_url(url: str) -> Path | PostgresAddress:
    """Raises ValueError, with a message that never repeats the URL: it may hold a password."""
    scheme, _, rest = url.strip().partition("://")
    match scheme.lower():
        case "sqlite" | "sqlite+aiosqlite":
            return _read_sqlite(rest)
        case "postgres" | "postgresql" | "postgresql+asyncpg" | "postgresql+psycopg":
            return _read_postgres(rest)
    raise ValueError("it must start with postgresql://, postgres:// or sqlite:///")


def _read_sqlite(rest: str) -> Path:
    if not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise ValueError("name a file, as in sqlite:///games.sqlite3")
    path, option = Path(rest[1:]).absolute(), re.search(r"\?(\w+)=", rest)
    if option and not path.exists():  # release 1.0 made such files, and they hold games
        raise ValueError(f"SQLite takes no options here, so remove {option[1]!r}")
    return path


def _read_postgres(rest: str) -> PostgresAddress:
    if find_spec("psycopg") is None:
        raise ValueError("PostgreSQL needs psycopg: install ttt with its 'postgres' extra")
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    rest, _, fragment = rest.partition("#")
    rest, _, query = rest.partition("?")
    server, slash, database = rest.partition("/")
    # Pasted passwords often hold a bare @ or %, which libpq would misread.
    login, at, hosts = server.rpartition("@")
    login = ":".join(quote(unquote(part), safe="") for part in login.split(":", 1))
    try:
        parsed = conninfo_to_dict(f"postgresql://{login}{at}{hosts}{slash}{database}")
    except ProgrammingError:
        raise ValueError(_UNREADABLE) from None
    keywords = {name: str(value) for name, value in parsed.items()}
    if "@" in database + fragment or not re.fullmatch("[0-9,]*", keywords.get("port", "")):
        raise ValueError(_UNREADABLE)

    return PostgresAddress(keywords | _read_parameters(query))


def _read_parameters(query: str) -> dict[str, str]:
    """As psql reads them, where + is itself. What psql would refuse is read as in release 1.0."""
    from psycopg import pq

    known = {option.keyword.decode() for option in pq.Conninfo.get_defaults()}
    keywords, options = {}, []
    for written_name, value in re.findall("([^&=]*)=([^&]+)", query):
        name = unquote(written_name)
        if name == "options":  # only between its arguments does + stand for a space
            options.append(unquote(re.sub(r"(?<=-c)\+|\+(?=-)", " ", value)))
        elif name in known or name == "database":
            keywords["dbname" if name == "database" else name] = unquote(value)
        elif (name, value) == ("ssl", "true"):
            keywords["sslmode"] = "require"
        else:  # a setting of the server's, such as search_path
            options.append("-c " + re.sub(r"[\\ ]", r"\\\g<0>", f"{name}={unquote_plus(value)}"))
    return keywords | ({"options": " ".join(options)} if options else {})
