"""The Discord client: starting, housekeeping and stopping."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import discord
from discord import app_commands
from discord.ext import tasks

from bot.cogs.answer import answer, dispatch
from bot.cogs.ask import Ask, Interaction, now
from bot.cogs.courier import Courier
from bot.cogs.sync import sync_if_changed
from bot.service import housekeeping, posts
from bot.service.call import Service
from bot.store.schema import migrate
from rules.core import Refusal

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
PATIENCE = 1.0  # seconds of work before a reply is deferred
_GRACE = 4  # seconds, twice over; Docker kills a container ten seconds after asking it to stop
_HOUSEKEEPING, _AFTER_A_FAULT = 12 * 3600, 60


class Tree(app_commands.CommandTree["Client"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Handlers answer their own errors, so this is a command that could not even be read."""

        async def refuse(_: Ask) -> str:
            raise Refusal("I could not read that command, so nothing was done. Reload Discord and try again.")

        log.warning("Could not read a command: %r", error)
        if interaction.type is not discord.InteractionType.autocomplete:  # which cannot take a message
            await answer(interaction, refuse)


class Client(discord.AutoShardedClient):
    def __init__(self, service: Service, shard_count: int, shard_ids: list[int] | None) -> None:
        options: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids, "max_messages": None}
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), **options
        )
        self.service = service
        self.courier = Courier(self, service.database)
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.patience = PATIENCE
        self.closing = False
        self._working: set[asyncio.Task[Any] | None] = set()

    @contextmanager
    def working(self) -> Iterator[None]:
        """Mark work that `close` waits for."""
        self._working.add(task := asyncio.current_task())
        try:
            yield
        finally:
            self._working.discard(task)

    def serves(self, guild: int) -> bool:
        return self.shard_ids is None or (guild >> 22) % (self.shard_count or 1) in self.shard_ids

    async def setup_hook(self) -> None:
        await migrate(self.service.database)
        if self.serves(0):  # commands are global, so the process with the first shard looks after them
            await sync_if_changed(self.tree)

    async def on_ready(self) -> None:
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Connected as %s. Invite it to a server with %s", self.user, link)
        if not self.keep_house.is_running():
            self.keep_house.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await dispatch(interaction)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await housekeeping.left(self.service.database, guild.id, now())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await housekeeping.returned(self.service.database, guild.id)

    @tasks.loop(seconds=_HOUSEKEEPING)
    async def keep_house(self) -> None:
        try:
            for guild in filter(self.serves, await posts.guilds_due(self.service.database)):
                self.courier.wake(guild)
            await housekeeping.sweep(
                self.service.database, now(), ours=self.serves, present=lambda guild: bool(self.get_guild(guild))
            )
        except Exception:
            log.exception("Housekeeping failed, and will be tried again")
            # Posts left over from before a restart wait on this.
            self.keep_house.change_interval(seconds=_AFTER_A_FAULT)
        else:
            self.keep_house.change_interval(seconds=_HOUSEKEEPING)

    async def close(self) -> None:
        self.closing = True
        self.keep_house.cancel()
        if working := [task for task in self._working if task]:
            await asyncio.wait(working, timeout=_GRACE)
        await self.courier.stop(_GRACE)
        await super().close()
        await self.service.database.close()
