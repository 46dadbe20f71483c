"""`spellwright`: connecting to Discord, and stopping cleanly."""

import argparse
import asyncio
import gc
import logging
import signal
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.app import create_bot
from bot.cli import Failure
from bot.cli.host import read_settings, storage_failures
from bot.cogs.client import Client
from bot.service import posts
from bot.store.database import StorageError

log = logging.getLogger(__name__)

BEAT_SECONDS = 30
_HOW = """\
  1. Open https://discord.com/developers/applications and choose or create an application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file called .env in this folder, or in the environment.
To try the bot with no token, run `make demo` or `spellwright demo`."""


class Redacting(logging.Formatter):
    """Keeps the token out of every line, tracebacks and other libraries' messages too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


def run(_: argparse.Namespace) -> None:
    settings = read_settings()
    token = settings.discord_token.get_secret_value().strip().removeprefix("Bot ") if settings.discord_token else ""
    if not token:
        raise Failure(f"there is no Discord token. To get one:\n{_HOW}")
    if not (token.isascii() and token.isprintable()):
        raise Failure(f"DISCORD_TOKEN holds characters that no token has. Copy it again:\n{_HOW}")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging(formatter=Redacting(token))
    logging.getLogger("alembic").setLevel(logging.WARNING)
    gc.freeze()  # or the collector spends its rounds on imported modules, and lets 20 MB of garbage build up
    try:
        with storage_failures("use the database"):
            asyncio.run(serve(create_bot(settings), token, settings.health_file))
    except Failure:
        raise
    except Exception:
        log.exception("Crashed")  # Python's own traceback would not be redacted
        raise Failure("stopped by the fault above.") from None


async def serve(client: Client, token: str, health_file: Path | None = None) -> None:
    """Run until Discord refuses us or a signal asks us to stop."""
    log.info("Storing data in %s", client.service.database)
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has no such handlers; Ctrl+C still unwinds through `close`
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with client:
        connection = asyncio.create_task(_connect(client, token), name="discord")
        watching: list[asyncio.Task[object]] = [asyncio.create_task(stop.wait(), name="stop")]
        if health_file:  # in a task of its own, so that a hung database cannot delay a stop
            watching.append(asyncio.create_task(_keep_beating(client, health_file), name="health"))
        await asyncio.wait([connection, *watching], return_when=asyncio.FIRST_COMPLETED)
        for task in watching:
            task.cancel()
        if connection.done():
            connection.result()
        log.info("Stopping, once the work in hand is done")


async def _connect(client: Client, token: str) -> None:
    try:
        await client.start(token)
    except discord.LoginFailure:
        raise Failure(
            f"Discord rejected the token. It may have been reset, or copied in part. To get a new one:\n{_HOW}"
        ) from None
    except discord.ConnectionClosed as closed:
        advice = " The bot is in too many servers for its shards: raise SHARD_COUNT." * (closed.code == 4011)
        raise Failure(f"Discord closed the connection (code {closed.code}).{advice}") from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        raise Failure(f"could not reach Discord ({type(error).__name__}). Check the network and try again.") from None


async def _keep_beating(client: Client, file: Path) -> None:
    while True:
        await beat(client, file)
        await asyncio.sleep(BEAT_SECONDS)


async def beat(client: Client, file: Path) -> None:
    """Touch the file if every shard is connected and the database answers."""
    if client.is_ready() and not any(shard.is_closed() for shard in client.shards.values()):
        try:
            await posts.next_due(client.service.database, 0)
            await asyncio.to_thread(file.touch)
        except (StorageError, OSError) as error:
            log.warning("The health check failed: %s", error)
