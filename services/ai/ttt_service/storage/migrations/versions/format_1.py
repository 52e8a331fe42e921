"""Create the games table."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("id", sa.Uuid, primary_key=True),
        sa.Column("played_at_ms", sa.BigInteger, nullable=False),
        sa.Column("shape", sa.String(8), nullable=False),
        sa.Column("difficulty", sa.String(16), nullable=False),
        sa.Column("first", sa.String(1), nullable=False),
        sa.Column("human", sa.String(1), nullable=False),
        sa.Column("moves", sa.JSON, nullable=False),
        sa.Column("assisted", sa.Boolean, nullable=False),
        sa.Column("result", sa.String(4), nullable=False),
    )
    op.create_index("games_by_time", "games", ["owner", "played_at_ms", "id"])
