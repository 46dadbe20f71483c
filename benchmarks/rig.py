"""The real bot on SimCord, with a stopwatch on the wire between them."""

from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import discord
import simcord

from bot.cogs.client import PATIENCE
from tests.table import Table
from tests.tour import name_of


@dataclass
class Timing:
    """When an interaction left the gateway, and when each call about it reached Discord."""

    name: str
    sent: float
    calls: list[float] = field(default_factory=list)
    answer: object = None

    @property
    def ms(self):
        return 1000 * (self.calls[-1] - self.sent)


class Stopwatch(list):
    """Stands in for SimCord's transcript, which is told of every event and request as it happens."""

    def __init__(self):
        self.timings = {}

    def append(self, line):
        now, (kind, what, payload) = perf_counter(), line
        if (kind, what) == ("GATEWAY", "INTERACTION_CREATE"):
            self.timings[payload["token"]] = Timing(name_of(payload), perf_counter())
        elif kind == "HTTP":
            for token in self.timings.keys() & what.split("/"):
                self.timings[token].calls.append(now)
                self.timings[token].answer = payload

    def take(self):
        taken, self.timings = list(self.timings.values()), {}
        return taken


@asynccontextmanager
async def rig(*extra_commands):
    """A table on a new database, with `folder` for more files and a `stopwatch`."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # Beside the checkout, since /tmp may be in memory, where a commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        table = Table(f"sqlite:///{folder}/new.db", [])
        bot = table.new_bot()
        bot.patience = PATIENCE
        for command in extra_commands:
            bot.tree.add_command(command)
        async with simcord.run(bot, settle_timeout=9) as env:
            await table.open(env)
            bot.keep_house.cancel()  # it would clear out the servers that exist only in the database
            table.folder = Path(folder)
            table.stopwatch = env.backend.transcript = Stopwatch()
            try:
                yield table
            finally:
                await bot.service.database.close()


def forget(table):
    """SimCord keeps all that it has seen, which would slow it down and pass for the bot's memory."""
    backend = table.env.backend
    for kept in (backend.http_requests, backend.interactions, backend.interaction_tokens, *backend.messages.values()):
        kept.clear()
    backend._reserved_ids.clear()
    table.stopwatch.take()


def middle(timings):
    return median(one.ms for one in timings)


def markdown(*rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
