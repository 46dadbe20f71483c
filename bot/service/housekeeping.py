"""Deleting campaigns: on a GM's word, or some time after the bot leaves their server."""

from collections.abc import Callable

from bot.service import limits, notices, setup
from bot.service.call import Call
from bot.store import campaigns, journal
from bot.store.database import Database
from rules.core import Refusal, key


async def delete(call: Call, typed_name: str) -> str:
    setup.require_manager(call)
    async with call.write(gm=True) as game:
        if key(typed_name) != key(game.campaign.name):
            raise Refusal(
                f"To delete this campaign for good, type its name: {game.campaign.name}. Use /gm export first."
            )
        await game.run(campaigns.UNBIND_ALL)
        await game.run(campaigns.CONDEMN, guild=call.caller.guild)
    call.saved = True
    await purge(call.service.database, call.caller.guild, game.campaign.id)
    return f"{game.campaign.name} and all its history are deleted."


async def left(database: Database, guild: int, now: int) -> None:
    async with database.write() as link:
        await link.run(campaigns.MARK_REMOVED, guild=guild, now=now)


async def returned(database: Database, guild: int) -> None:
    async with database.write() as link:
        await link.run(campaigns.MARK_PRESENT, guild=guild)


async def sweep(database: Database, now: int, *, ours: Callable[[int], bool], present: Callable[[int], bool]) -> None:
    """Catch up with removals and returns that happened while the bot was off, then delete what has expired.

    `ours` says whether this process serves a server. One that is having an outage is still `present`.
    """
    async with database.read() as link:
        guilds = [row for row in await link.all(campaigns.GUILDS) if ours(row.guild_id)]
    for row in guilds:
        if present(row.guild_id) and row.removed_at is not None:
            await returned(database, row.guild_id)
        elif not present(row.guild_id) and row.removed_at is None:
            await left(database, row.guild_id, now)
    async with database.read() as link:
        expired = await link.all(campaigns.EXPIRED, before=now - limits.KEEP_DAYS * notices.DAY)
    for row in expired:
        if ours(row.guild_id):
            async with database.write() as link:
                await link.run(campaigns.UNBIND_ALL, campaign=row.id)
            await purge(database, row.guild_id, row.id)


async def purge(database: Database, guild: int, campaign: int) -> None:
    """Delete a campaign that has no place, its journal a little at a time so that nobody waits."""
    while True:
        async with database.write() as link:
            if not await link.all(journal.DELETE_SOME, campaign=campaign):
                await link.run(campaigns.DELETE, guild=guild, campaign=campaign)
                return
