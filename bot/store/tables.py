"""The tables. A change here needs a migration, and a test holds the two together."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text

metadata = MetaData()

# SQLite numbers a row by itself only if the key is a plain INTEGER.
_SERIAL = BigInteger().with_variant(Integer(), "sqlite")


def _campaign(*, primary_key: bool = False) -> Column[int]:
    owner = ForeignKey("campaigns.id", ondelete="CASCADE")
    return Column("campaign_id", BigInteger, owner, nullable=False, primary_key=primary_key)


campaigns = Table(
    "campaigns",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("removed_at", BigInteger),  # when the bot left the server, or an unfinished import began
    Column("founder_id", BigInteger),
    Column("doc", Text, nullable=False),
    Index("campaigns_by_guild", "guild_id"),
    Index("campaigns_by_founder", "founder_id"),
    sqlite_autoincrement=True,  # an old button must never find a new campaign under its number
)

# Where each campaign is played: a channel, a category, or the server's own id for its default.
places = Table(
    "places",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("place_id", BigInteger, primary_key=True),
    _campaign(),
    Index("places_by_campaign", "campaign_id"),
)

characters = Table(
    "characters",
    metadata,
    _campaign(primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("owner_id", BigInteger),  # none for an NPC
    Column("queued", Boolean, nullable=False),  # waits for a GM, or bears a lasting consequence
    Column("key", Text, nullable=False),
    Column("doc", Text, nullable=False),
    Index("characters_by_owner", "owner_id", "campaign_id"),
)

projects = Table(
    "projects",
    metadata,
    _campaign(primary_key=True),
    Column("id", BigInteger, primary_key=True),
    Column("character_id", BigInteger, nullable=False),
    Column("key", Text, nullable=False),
    Column("open", Boolean, nullable=False),
    Column("started", Boolean, nullable=False),
    Column("rolls", Text, nullable=False),
    Column("waits", Boolean, nullable=False),
    Column("since", BigInteger, nullable=False),
    Column("doc", Text, nullable=False),
    Index("projects_by_character", "campaign_id", "character_id", "open"),
)

# Spellbooks, and under character 0 the campaign's spell list.
spells = Table(
    "spells",
    metadata,
    _campaign(primary_key=True),
    Column("character_id", BigInteger, primary_key=True),
    Column("system", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("doc", Text, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    _campaign(),
    Column("interaction_id", BigInteger, nullable=False),
    Column("part", Integer, nullable=False),  # a batch makes several entries
    Column("character_id", BigInteger),
    Column("project_id", BigInteger),
    Column("actor_id", BigInteger),  # none once that user is erased
    Column("audience", Integer, nullable=False),  # the widest of its events
    Column("undo", Text, nullable=False),  # open, done or never
    Column("days", BigInteger, nullable=False),  # these two are the ledger: they sum to the balances
    Column("gold", BigInteger, nullable=False),
    Column("doc", Text, nullable=False),
    Index("journal_once", "campaign_id", "interaction_id", "part", unique=True),
    Index("journal_by_character", "campaign_id", "character_id", "id"),
    Index("journal_by_project", "campaign_id", "project_id", "id"),
    Index("journal_by_actor", "actor_id", "campaign_id"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    _campaign(),
    Column("guild_id", BigInteger, nullable=False),
    Column("interaction_id", BigInteger, nullable=False),
    Column("character_id", BigInteger),
    Column("user_id", BigInteger),  # whom it mentions
    Column("status", Text, nullable=False),  # held, due, sent, parked or dropped
    Column("attempts", Integer, nullable=False),
    Column("due_at", BigInteger, nullable=False),
    Column("problem", Text, nullable=False),
    Column("doc", Text, nullable=False),
    Index("outbox_by_status", "status", "guild_id"),
    Index("outbox_by_interaction", "campaign_id", "interaction_id"),
    Index("outbox_by_user", "user_id", "campaign_id"),
    sqlite_autoincrement=True,
)
