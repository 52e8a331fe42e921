"""Give each game its rules and whether it was resigned, and each room who is present."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    rules = sa.Column("rules", sa.String(16), nullable=False, server_default="freestyle")
    resigned = sa.Column("resigned", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("games", rules)
    op.add_column("games", resigned)

    is_joined = sa.Column("is_joined", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("rooms", is_joined)
    op.execute("UPDATE rooms SET is_joined = (version > 1)")  # joining was always the first change
    for name in "x_seen_ms", "o_seen_ms":
        op.add_column("rooms", sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
