"""Delivering the outbox. Each server has a task of its own, so a broken one holds up no other."""

import asyncio
import logging

import discord

from bot.cogs.ask import now
from bot.service import posts
from bot.service.posts import Parcel
from bot.store.database import Database
from bot.ui.posts import parcel_message

log = logging.getLogger(__name__)

_SEND_TIMEOUT = posts.LEASE // 2  # a rate limit can outlast the claim, and then another process would send it too
_AFTER_A_FAULT = 30
_PASSING = (401, 408, 429)  # a reset token is the host's to mend, and no GM should have to retry for it
_CAUSES = {
    10003: "Its channel was deleted. Choose another in /gm setup.",
    50001: "The bot cannot see its channel. Allow it View Channel there, or mention it in a private thread.",
    50013: "The bot may not post in its channel. Allow it Send Messages, Send Messages in Threads and Embed Links.",
    50083: "Its thread is archived. Reopen the thread.",
    160005: "Its thread is locked. Unlock the thread, or set a mishap channel in /gm setup.",
    200000: "AutoMod blocked it. Exempt the bot's role in the server's AutoMod settings.",
}


class Undeliverable(Exception):
    """A lasting fault that we saw coming."""


class Courier:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._tasks: dict[int, asyncio.Task[None]] = {}
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._woken: set[int] = set()
        self._stopped = False

    def wake(self, guild: int) -> None:
        if timer := self._timers.pop(guild, None):
            timer.cancel()
        self._woken.add(guild)
        if guild not in self._tasks and not self._stopped:
            self._tasks[guild] = asyncio.create_task(self._drain(guild), name=f"courier-{guild}")

    async def stop(self, patience: float) -> None:
        """Finish the sends under way. Whatever is left goes out after the next start."""
        self._stopped = True
        for timer in self._timers.values():
            timer.cancel()
        if self._tasks:
            for task in (await asyncio.wait(self._tasks.values(), timeout=patience))[1]:
                task.cancel()

    async def _drain(self, guild: int) -> None:
        due = None
        try:
            while guild in self._woken:
                self._woken.discard(guild)
                while not self._stopped and (parcel := await posts.claim(self._database, guild, now())):
                    await self._deliver(guild, parcel)
                due = await posts.next_due(self._database, guild)
        except Exception:
            log.exception("Could not work through the outbox of server %s", guild)
            due = now() + _AFTER_A_FAULT
        finally:
            del self._tasks[guild]
        if due is not None and not self._stopped:
            self._timers[guild] = asyncio.get_running_loop().call_later(max(1, due - now()), self.wake, guild)

    async def _deliver(self, guild: int, parcel: Parcel) -> None:
        try:
            async with asyncio.timeout(_SEND_TIMEOUT):
                await self._send(guild, parcel)
        except Undeliverable as problem:
            await posts.failed(self._database, parcel, str(problem), now(), lasting=True)
        except Exception as error:
            log.warning("Could not deliver post %s: %r", parcel.id, error)
            refused = isinstance(error, discord.HTTPException) and error.status < 500 and error.status not in _PASSING
            cause = _CAUSES.get(getattr(error, "code", 0), "Discord would not take it.")
            await posts.failed(self._database, parcel, cause, now(), lasting=refused)
        else:
            await posts.delivered(self._database, parcel)

    async def _send(self, guild_id: int, parcel: Parcel) -> None:
        guild = self._client.get_guild(guild_id)
        if not guild or guild.unavailable:
            raise ConnectionError("the server is out of reach")
        if not parcel.channel:
            raise Undeliverable("It holds hidden dice, and there is no GM channel. They are in /research log.")
        # Archived threads are not in the cache.
        channel = guild.get_channel_or_thread(parcel.channel) or await self._client.fetch_channel(parcel.channel)
        if not isinstance(channel, discord.abc.Messageable) or getattr(channel, "guild", None) != guild:
            raise Undeliverable("Its channel is not a text channel of this server. Choose another in /gm setup.")
        gms_only = parcel.for_gm_channel and not open_to_everyone(channel)
        if parcel.post.kind == "secret" and not gms_only:
            raise Undeliverable("It holds hidden dice, and everyone can read the GM channel. Make the channel private.")
        await channel.send(nonce=parcel.nonce, **parcel_message(parcel, gms_only=gms_only))


def open_to_everyone(channel: object) -> bool:
    """Anything but a text channel that hides from @everyone counts as open."""
    return (
        not isinstance(channel, discord.TextChannel) or channel.permissions_for(channel.guild.default_role).view_channel
    )
