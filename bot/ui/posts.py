"""What the outbox sends."""

from typing import Any

import discord

from bot.service.posts import Parcel
from bot.service.records import Post
from bot.ui.screen import PRIMARY, Button, Screen, action
from bot.ui.text import GOLD, GREY, RED, clip, embed, escape

_PLAYER_ROUTES = {"project": "project", "character": "sheet"}
_GM_ROUTES = {"project": "review", "character": "reviewsheet", "queue": "queue"}


def mishap_embed(post: Post) -> discord.Embed:
    return embed(
        f"💥 {post.title}", escape(post.text), [("The upshot", escape(post.detail))], colour=RED, author=post.about
    )


def parcel_message(parcel: Parcel, *, gms_only: bool) -> dict[str, Any]:
    """The arguments for sending it. Only the one user or role that it is for can be pinged."""
    post = parcel.post
    if post.kind == "mishap":
        return {"embed": mishap_embed(post)}
    if post.kind == "correction":
        text = f"A GM has undone this, so it never happened:\n> {escape(clip(' '.join(post.text.split()), 300))}"
        return {"embed": embed(f"Correction: {post.title}", text, colour=GREY, author=post.about)}
    if post.kind == "secret":
        return {"embed": embed(f"🔒 {post.title}", escape(post.text), colour=GREY)}
    role = parcel.campaign.gm_role if post.kind == "gm" else None
    mention = f"<@&{role}> " if role else f"<@{parcel.user}> " if parcel.user else ""
    whom = [discord.Object(role or parcel.user or 0)] if mention else []
    screen = Screen(embed(description=escape(post.detail), colour=GOLD))
    if post.opens:
        route = (_GM_ROUTES if post.kind == "gm" else _PLAYER_ROUTES)[post.opens[0]]
        screen.buttons = [Button("Open", action(route, parcel.campaign.id, post.opens[1]), PRIMARY)]
    return {
        "content": mention + escape(clip(post.text, 500)),
        "embed": screen.embed if gms_only and post.detail else None,
        "view": screen.view(),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=whom if role else False, users=False if role else whom, replied_user=False
        ),
    }
