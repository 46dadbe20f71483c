"""Answering an interaction, in one call where it can be done."""

import asyncio
import logging
from typing import Any

import aiohttp
import discord

from bot.ui.forms import Form
from bot.ui.screen import PRIMARY, Button, Screen, message

log = logging.getLogger(__name__)

NETWORK_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
ALREADY_ACKNOWLEDGED = 40060


class Reply:
    """Defers by itself if the work outlasts `patience`.

    Until the work is done nobody knows whether the answer is a refusal, so a deferral is always
    private. A public answer then follows it as a message of its own.
    """

    def __init__(self, interaction: discord.Interaction[Any], patience: float) -> None:
        self._interaction = interaction
        self._deferral: asyncio.Task[bool] | None = None
        self._timer = asyncio.get_running_loop().call_later(patience, self.defer)

    def defer(self) -> None:
        self._timer.cancel()
        self._deferral = self._deferral or asyncio.create_task(self._defer(), name="defer")

    async def send(self, result: Screen | Form, kept: dict[str, str]) -> None:
        self._timer.cancel()
        response, source = self._interaction.response, self._interaction.message
        deferred = bool(self._deferral and await self._deferral)
        if isinstance(result, Form):
            if not deferred and self._interaction.type is not discord.InteractionType.modal_submit:
                await response.send_modal(result.modal(kept))
                return
            result = message("A form needs filling in.", Button("Open the form", result.action, PRIMARY))
        parts: dict[str, Any] = {"embed": result.embed, "view": result.view()}
        if source and result.replaces and source.flags.ephemeral != result.public:
            edit = self._interaction.edit_original_response if deferred else response.edit_message
            await edit(attachments=result.files, **parts)
            return
        parts |= {"ephemeral": not result.public} | ({"files": result.files} if result.files else {})
        if not deferred:
            await response.send_message(**parts)
            return
        if result.public and not source:
            # The first follow-up would only fill the private placeholder.
            await self._interaction.edit_original_response(content="Done.")
        await self._interaction.followup.send(**parts)

    async def _defer(self) -> bool:
        try:
            await self._interaction.response.defer(ephemeral=True, thinking=not self._interaction.message)
        except NETWORK_FAULTS as error:
            log.warning("Could not defer: %s", error)
            # discord.py sends a request again after a server error, and the first may have counted.
            return getattr(error, "code", 0) == ALREADY_ACKNOWLEDGED
        return True
