"""Checking a campaign's setup against the server as it is now. Each finding says how to mend it."""

import discord

from bot.cogs.courier import open_to_everyone
from bot.service.setup import LINKS, Overview

_TO_POST = {"view_channel": "View Channel", "send_messages": "Send Messages", "embed_links": "Embed Links"}
_IN_THREADS = {"send_messages_in_threads": "Send Messages in Threads"}


def examine(guild: discord.Guild, here: int, found: Overview) -> list[str]:
    campaign = found.campaign
    problems = [
        f"**{LINKS[link]}:** it was deleted. Choose another with `/gm setup {link}:`, or clear it there."
        for link in ("gm_channel", "mishap_channel")
        if (number := getattr(campaign, link)) and not guild.get_channel(number)
    ]
    if (gm_channel := guild.get_channel(campaign.gm_channel or 0)) and open_to_everyone(gm_channel):
        problems.append(
            f"Everyone can read the GM channel, {gm_channel.mention}, so no secret is posted there. "
            "Deny View Channel to the everyone role in its settings."
        )
    if campaign.gm_role:
        problems += _role_problems(guild, guild.get_role(campaign.gm_role), gm_channel)
    if is_homeless(guild, found):
        problems.append("The channels where it was played were deleted. Go to another, and use the button below.")
    for number in dict.fromkeys([here, campaign.mishap_channel, campaign.gm_channel, *found.places]):
        if (channel := guild.get_channel_or_thread(number or 0)) and (missing := _missing(channel)):
            problems.append(
                f"The bot lacks {', '.join(missing)} in {channel.mention}. Allow that in the channel's permissions."
            )
    return problems


def deleted_places(guild: discord.Guild, found: Overview) -> list[int]:
    return [place for place in found.places if not guild.get_channel(place)]


def is_homeless(guild: discord.Guild, found: Overview) -> bool:
    return not found.is_default and deleted_places(guild, found) == found.places


def _role_problems(
    guild: discord.Guild, role: discord.Role | None, gm_channel: discord.abc.GuildChannel | None
) -> list[str]:
    if not role:
        return ["**GM role:** it was deleted, so only Manage Server counts. Choose another with `/gm setup gm_role:`."]
    problems = []
    if not (role.mentionable or guild.me.guild_permissions.mention_everyone):
        problems.append(
            f"Notices cannot ping {role.mention}. Turn on “Allow anyone to mention this role” in its settings."
        )
    if gm_channel and not gm_channel.permissions_for(role).view_channel:
        problems.append(f"{role.mention} cannot read {gm_channel.mention}. Allow it View Channel there.")
    return problems


def _missing(channel: discord.abc.GuildChannel | discord.Thread) -> list[str]:
    held = channel.permissions_for(channel.guild.me)
    needed = _TO_POST | _IN_THREADS
    if isinstance(channel, discord.Thread):
        del needed["send_messages"]
    return [label for name, label in needed.items() if not getattr(held, name)]
