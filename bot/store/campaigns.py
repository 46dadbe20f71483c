"""Queries on campaigns and the places where they are played."""

from sqlalchemy import BigInteger, bindparam, case, func, select

from bot.store.tables import campaigns, places

c = campaigns.c
_in_guild = c.guild_id == bindparam("guild")
_numbered = (c.id == bindparam("campaign")) & _in_guild

# The campaign of the nearest place: a thread, its channel, its category, the server.
_nearest_first = [bindparam(f"place{rank}", type_=BigInteger) for rank in range(4)]
_here = c.id == (
    select(places.c.campaign_id)
    .where(places.c.guild_id == bindparam("guild"), places.c.place_id.in_(_nearest_first))
    .order_by(case(*((places.c.place_id == place, rank) for rank, place in enumerate(_nearest_first))))
    .limit(1)
    .scalar_subquery()
)

# Writing the campaign's row, unchanged, locks it in both databases and loads it in the same statement.
_lock = campaigns.update().values(removed_at=c.removed_at).returning(c.id, c.doc)
LOCK_HERE = _lock.where(_here)
LOCK_NUMBERED = _lock.where(_numbered)
READ_HERE = select(c.id, c.doc).where(_here)
READ_NUMBERED = select(c.id, c.doc).where(_numbered)

ADD = campaigns.insert().returning(c.id)
SAVE = campaigns.update().where(_numbered)
CONDEMN = campaigns.update().where(_numbered).values(removed_at=0)
DELETE = campaigns.delete().where(_numbered)

_place = (places.c.guild_id == bindparam("guild")) & (places.c.place_id == bindparam("place"))
PLACES = select(places.c.place_id, places.c.campaign_id).where(places.c.guild_id == bindparam("guild"))
BIND = places.insert()
UNBIND_ALL = places.delete().where(places.c.campaign_id == bindparam("campaign"))
UNBIND = places.delete().where(_place)

_placed = select(places.c.campaign_id).where(places.c.campaign_id == c.id).exists()
IN_GUILD = select(c.id, c.guild_id, c.doc).where(_in_guild, _placed).order_by(c.id)
GUILDS = select(c.guild_id, func.max(c.removed_at).label("removed_at")).where(_placed).group_by(c.guild_id)
MARK_REMOVED = campaigns.update().where(_in_guild, c.removed_at.is_(None)).values(removed_at=bindparam("now"))
MARK_PRESENT = campaigns.update().where(_in_guild, _placed).values(removed_at=None)
EXPIRED = select(c.id, c.guild_id).where(c.removed_at < bindparam("before"))
