"""Create Study's tables."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def upgrade() -> None:
    op.create_table(
        "learners",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("learner", sa.Text, nullable=False),
    )
    op.create_table(
        "findings",
        sa.Column("owner", sa.String(64), primary_key=True),
        sa.Column("game", sa.Uuid, primary_key=True),
        sa.Column("mistakes", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["owner", "game"], ["games.owner", "games.id"], ondelete="CASCADE"),
    )
