"""What a running service needs to know."""

from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

DATABASE_FILE = "games.sqlite3"
DEFAULT_WRITE_RATE = 600


@dataclass(frozen=True)
class PostgresAddress:
    url: str = field(repr=False)
    password: str = field(repr=False)


@dataclass(frozen=True)
class Settings:
    database: Path | PostgresAddress
    write_rate: int = DEFAULT_WRITE_RATE


def read_database_url(url: str) -> Path | PostgresAddress:
    """Raises ValueError, with a message that never repeats the URL: it may hold a password."""
    scheme, _, rest = url.strip().partition("://")
    match scheme.lower():
        case "sqlite" | "sqlite+aiosqlite":
            if not rest.startswith("/") or rest in ("/", "/:memory:"):
                raise ValueError("name a file, as in sqlite:///games.sqlite3")
            return Path(rest[1:]).absolute()
        case "postgres" | "postgresql" | "postgresql+asyncpg":
            return _read_postgres(rest)
    raise ValueError("it must start with postgresql://, postgres:// or sqlite:///")


def _read_postgres(rest: str) -> PostgresAddress:
    if find_spec("asyncpg") is None:
        raise ValueError("PostgreSQL needs asyncpg: install ttt with its 'postgres' extra")
    try:
        parts = urlsplit(f"postgresql://{rest}")
        _ = parts.port
        if "@" in parts.path + parts.fragment:
            raise ValueError
    except ValueError:
        raise ValueError(
            "it cannot be read: check the port, and percent-encode any / ? # [ ] in the password"
        ) from None
    password = unquote(parts.password or "")
    if password:
        # Pasted passwords often hold a bare @, which the driver would take for their end.
        host = parts.netloc.rpartition("@")[2]
        parts = parts._replace(netloc=f"{parts.username}:{quote(password, safe='')}@{host}")
    query = f"?{parts.query}" if parts.query else ""
    return PostgresAddress(f"postgresql://{parts.netloc}{parts.path}{query}", password)
