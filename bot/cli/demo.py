"""`spellwright demo`: the real bot, on a simulated Discord, in a browser."""

import argparse
import asyncio
import signal
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
from pydantic import SecretStr

from bot.app import create_bot
from bot.cli import Failure
from bot.settings import Settings


def demo(options: argparse.Namespace) -> None:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise Failure(
            "the demo needs the demo extra. Run `make demo` in a checkout, or install it with\n"
            "  pip install simcord markdown-it-py 'linkify-it-py<3' regex"
        )
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with TemporaryDirectory(prefix="spellwright-demo-") as folder:
        asyncio.run(_serve(Path(folder, "demo.db"), options))


async def _serve(database: Path, options: argparse.Namespace) -> None:
    import simcord

    from bot.cli.samples import set_the_table

    # Built field by field, so that no real database or shard setting can reach the demo.
    client = create_bot(Settings.model_construct(database_url=SecretStr(f"sqlite:///{database}")))
    stop = asyncio.Event()
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    try:
        async with simcord.run(client, settle_timeout=20) as env:
            channel, viewers = await set_the_table(env, client.service, empty=options.empty)
            async with env.preview(channel, viewers=viewers, layout="channel", port=options.port) as preview:
                print(f"The demo is at {preview.url}")
                print(
                    "Switch between the GM and the players at the top, and type / for commands. Ctrl+C ends it.",
                    flush=True,
                )
                if not options.no_browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await stop.wait()
    except (OSError, simcord.SetupError) as error:
        raise Failure(f"could not serve the demo: {error}") from None
    finally:
        await client.service.database.close()
