"""Record the address that made each room."""

import sqlalchemy as sa
from alembic import op

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("address", sa.Text, nullable=False, server_default=""))
    op.create_index("rooms_by_address", "rooms", ["address"])
