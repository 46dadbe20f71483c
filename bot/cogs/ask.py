"""One interaction, as a handler sees it."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import discord

from bot.cogs.reply import Reply
from bot.service.call import Call
from bot.service.game import Caller
from rules.core import Refusal

if TYPE_CHECKING:
    from bot.cogs.client import Client

type Interaction = discord.Interaction[Client]


@dataclass(kw_only=True)
class Ask(Call):
    interaction: Interaction = field(repr=False)
    reply: Reply
    typed: dict[str, str] | None = None  # a submitted form's fields; None for a command or a tap

    @property
    def on_public_card(self) -> bool:
        return bool(self.interaction.message and not self.interaction.message.flags.ephemeral)

    @property
    def guild(self) -> discord.Guild:
        assert self.interaction.guild
        return self.interaction.guild


def read_caller(interaction: discord.Interaction[Any], campaign: int = 0) -> Caller:
    user, channel = interaction.user, interaction.channel
    if not (interaction.guild_id and channel and isinstance(user, discord.Member)):
        raise Refusal("Spellwright works in servers, not in direct messages. Use this in your game's channel.")
    if user.guild.unavailable:
        # Without its roles and channels, a GM would pass for a player and a thread could find the wrong campaign.
        raise Refusal(
            "Discord has not told me about this server yet, so nothing was done. Try again in a minute. "
            "If I am not in its member list, invite me again with the link that whoever hosts me has."
        )
    if isinstance(channel, discord.Thread):
        places = [channel.id, channel.parent_id, channel.parent.category_id if channel.parent else None]
    else:
        places = [channel.id, getattr(channel, "category_id", None)]
    return Caller(
        guild=interaction.guild_id,
        user=user.id,
        channel=channel.id,
        interaction=interaction.id,
        now=now(),
        places=tuple(filter(None, places)),
        roles=frozenset(role.id for role in user.roles if not role.is_default()),
        manages=interaction.permissions.manage_guild or interaction.permissions.administrator,
        campaign=campaign,
    )


def now() -> int:
    return int(discord.utils.utcnow().timestamp())
