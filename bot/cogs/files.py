"""Files that go to and from Discord."""

import io

import discord

from bot.cogs.ask import Ask
from bot.ui.screen import Screen, message
from rules.core import Refusal


async def upload(ask: Ask, file: discord.Attachment, limit: int) -> bytes:
    if file.size > limit:
        raise Refusal(
            f"That file is over the limit of {limit // 2**20} MB, so nothing was imported. Send a smaller one."
        )
    ask.reply.defer()
    return await file.read()


def download(ask: Ask, text: str, name: str, content: bytes) -> Screen:
    if len(content) > ask.interaction.filesize_limit:
        raise Refusal(
            "Even compressed, that is more than Discord lets me send here. Ask whoever hosts the bot for a backup."
        )
    screen = message(text)
    screen.files = [discord.File(io.BytesIO(content), name)]
    return screen
