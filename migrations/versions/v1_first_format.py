"""The first format."""

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None

_SERIAL = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def _campaign(*, primary_key: bool = False) -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign_id", sa.BigInteger, owner, nullable=False, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", _SERIAL, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("removed_at", sa.BigInteger),
        sa.Column("founder_id", sa.BigInteger),
        sa.Column("doc", sa.Text, nullable=False),
        sa.Index("campaigns_by_guild", "guild_id"),
        sa.Index("campaigns_by_founder", "founder_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "places",
        sa.Column("guild_id", sa.BigInteger, primary_key=True),
        sa.Column("place_id", sa.BigInteger, primary_key=True),
        _campaign(),
        sa.Index("places_by_campaign", "campaign_id"),
    )
    op.create_table(
        "characters",
        _campaign(primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("owner_id", sa.BigInteger),
        sa.Column("queued", sa.Boolean, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("doc", sa.Text, nullable=False),
        sa.Index("characters_by_owner", "owner_id", "campaign_id"),
    )
    op.create_table(
        "projects",
        _campaign(primary_key=True),
        sa.Column("id", sa.BigInteger, primary_key=True),
        sa.Column("character_id", sa.BigInteger, nullable=False),
        sa.Column("key", sa.Text, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("started", sa.Boolean, nullable=False),
        sa.Column("rolls", sa.Text, nullable=False),
        sa.Column("waits", sa.Boolean, nullable=False),
        sa.Column("since", sa.BigInteger, nullable=False),
        sa.Column("doc", sa.Text, nullable=False),
        sa.Index("projects_by_character", "campaign_id", "character_id", "open"),
    )
    op.create_table(
        "spells",
        _campaign(primary_key=True),
        sa.Column("character_id", sa.BigInteger, primary_key=True),
        sa.Column("system", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("doc", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        sa.Column("id", _SERIAL, primary_key=True),
        _campaign(),
        sa.Column("interaction_id", sa.BigInteger, nullable=False),
        sa.Column("part", sa.Integer, nullable=False),
        sa.Column("character_id", sa.BigInteger),
        sa.Column("project_id", sa.BigInteger),
        sa.Column("actor_id", sa.BigInteger),
        sa.Column("audience", sa.Integer, nullable=False),
        sa.Column("undo", sa.Text, nullable=False),
        sa.Column("days", sa.BigInteger, nullable=False),
        sa.Column("gold", sa.BigInteger, nullable=False),
        sa.Column("doc", sa.Text, nullable=False),
        sa.Index("journal_once", "campaign_id", "interaction_id", "part", unique=True),
        sa.Index("journal_by_character", "campaign_id", "character_id", "id"),
        sa.Index("journal_by_project", "campaign_id", "project_id", "id"),
        sa.Index("journal_by_actor", "actor_id", "campaign_id"),
    )
    op.create_table(
        "outbox",
        sa.Column("id", _SERIAL, primary_key=True),
        _campaign(),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("interaction_id", sa.BigInteger, nullable=False),
        sa.Column("character_id", sa.BigInteger),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("status", sa.Text, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
        sa.Column("due_at", sa.BigInteger, nullable=False),
        sa.Column("problem", sa.Text, nullable=False),
        sa.Column("doc", sa.Text, nullable=False),
        sa.Index("outbox_by_status", "status", "guild_id"),
        sa.Index("outbox_by_interaction", "campaign_id", "interaction_id"),
        sa.Index("outbox_by_user", "user_id", "campaign_id"),
        sqlite_autoincrement=True,
    )
