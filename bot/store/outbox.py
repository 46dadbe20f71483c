"""Queries on the outbox."""

from sqlalchemy import bindparam, func, literal, select

from bot.store.tables import campaigns, outbox

o = outbox.c
_in_campaign = o.campaign_id == bindparam("campaign")
_one = _in_campaign & (o.id == bindparam("post"))
_due = (o.status == "due") & (o.guild_id == bindparam("guild"))
_ready = _due & (o.due_at <= bindparam("now"))

ADD = outbox.insert().inline()
ONE = select(outbox).where(_one)
SAVE = outbox.update().where(_one)
# An undo may have dropped the post while it was on its way.
SETTLE = outbox.update().where(_one, o.status == "due")

# Claiming a post moves its time on, so that no other process sends it unless this one dies.
CLAIM = (
    outbox.update()
    .where(o.id == select(func.min(o.id)).where(_ready).scalar_subquery(), _ready)
    .values(due_at=bindparam("until"), attempts=o.attempts + 1)
    .returning(*outbox.c)
)
NEXT_DUE = select(func.min(o.due_at).label("due_at")).where(_due)
GUILDS_DUE = select(o.guild_id).where(o.status == "due").distinct()

_guild = select(campaigns.c.guild_id).where(campaigns.c.id == bindparam("campaign")).scalar_subquery()
_unsent = o.status.in_([literal(status) for status in ("held", "due", "parked")])
UNSENT = select(outbox).where(_unsent, o.guild_id == _guild, _in_campaign).order_by(o.id)
EVERYTHING = select(outbox).where(_in_campaign).order_by(o.id)
OF_ACTION = select(outbox).where(
    _in_campaign, o.interaction_id == bindparam("interaction"), o.character_id == bindparam("character")
)
UNPARK = outbox.update().where(_in_campaign, o.status == "parked").values(status="due", due_at=0, attempts=0)
DROP_PARKED = outbox.update().where(_in_campaign, o.status == "parked").values(status="dropped")
FORGET_USER = outbox.delete().where(_in_campaign, o.user_id == bindparam("user"))
