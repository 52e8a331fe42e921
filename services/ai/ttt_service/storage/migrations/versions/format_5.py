"""Give each game its rules, and say whether it was resigned."""

import sqlalchemy as sa
from alembic import op

revision = "5"
down_revision = "4"


def upgrade() -> None:
    rules = sa.Column("rules", sa.String(16), nullable=False, server_default="freestyle")
    resigned = sa.Column("resigned", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("games", rules)
    op.add_column("games", resigned)
