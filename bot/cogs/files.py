"""Files that go to and from Discord."""

import io

import discord

from bot.cogs.ask import Ask
from bot.cogs.reply import NETWORK_FAULTS
from bot.service import limits
from bot.ui.screen import Screen, message
from rules.core import Refusal

_REST_OF_REQUEST = 2**14


async def upload(ask: Ask, file: discord.Attachment, limit: int) -> bytes:
    if file.size > limit:
        raise Refusal(
            f"That file is over the limit of {limit // 2**20} MB, so nothing was imported. Send a smaller one."
        )
    ask.reply.defer()
    try:
        return await file.read()
    except NETWORK_FAULTS:
        raise Refusal("Discord would not hand over that file, so nothing was imported. Send it again.") from None


def download(ask: Ask, text: str, name: str, content: bytes) -> Screen:
    # A boosted server allows larger files than one request can carry.
    if len(content) > min(ask.interaction.filesize_limit, limits.UPLOAD_BYTES - _REST_OF_REQUEST):
        raise Refusal(
            "Even compressed, that is more than Discord lets me send here. Ask whoever hosts the bot for a backup."
        )
    screen = message(text)
    screen.files = [discord.File(io.BytesIO(content), name)]
    return screen
