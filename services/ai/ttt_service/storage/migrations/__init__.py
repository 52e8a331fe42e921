"""The only way that tables get made or changed."""

import threading
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select

from ttt_service.storage.tables import UnreadableError

VERSION_TABLE = "ttt_version"
_ALEMBIC = threading.Lock()  # it keeps its context in a global
_LOCK_ID = int.from_bytes(b"ttt")


def upgrade(connection: Connection) -> None:
    """Runs in a write transaction, which on SQLite already shuts out other processes."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK_ID)))

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    if (found := context.get_current_revision()) not in (None, *known):
        raise UnreadableError(
            f"it is in format {found!r}, from a newer release, and was left untouched: "
            "upgrade ttt to open it"
        )
    with _ALEMBIC:
        command.upgrade(config, "head")
