"""Give each game a level."""

import sqlalchemy as sa
from alembic import op

revision = "2"
down_revision = "1"


def upgrade() -> None:
    op.add_column("games", sa.Column("level", sa.SmallInteger))
