"""Keeping text as text, and within Discord's limits."""

import re
from collections.abc import Iterable, Sequence

import discord

from rules.core import Facts

DESCRIPTION = 4096
PAGE = 3500  # of a description, leaving room for what surrounds it
_FIELD, _FIELDS, _WHOLE = 1024, 25, 6000

BLUE, GREEN, RED, GOLD, GREY = 0x5B6EE1, 0x3BA55D, 0xD83C3E, 0xE8A33D, 0x747F8D

# discord.utils.escape_markdown lets mentions through, and all but the first link on a line.
_MARKUP = re.compile(r"[\\*_~|`<]|(?<=\])\(|^[ \t]*[>#-]", re.MULTILINE)


def escape(text: str) -> str:
    escaped = _MARKUP.sub(lambda match: f"{match[0][:-1]}\\{match[0][-1]}", text)
    return escaped.replace("@everyone", "@\u200beveryone").replace("@here", "@\u200bhere")


def prose(text: str) -> str:
    """One of our own messages, in which commands and `options` are set as code and all else is escaped."""
    parts = re.split(
        r"(`\w+`|(?<![\w/:])/(?:(?:research|character|spellbook|gm|privacy) [a-z]+|pray|experiment|rules|help)\b)", text
    )
    return "".join(f"`{part.strip('`')}`" if index % 2 else escape(part) for index, part in enumerate(parts))


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1].rstrip("\\") + "…"


def fact_lines(facts: Facts) -> str:
    """Each value in bold, but not its working in brackets."""
    split = [(label, clip(" ".join(value.split()), 400).partition(" (")) for label, value in facts]
    return "\n".join(f"{escape(label)}: **{escape(value)}**{escape(''.join(rest))}" for label, (value, *rest) in split)


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {prose(line)}" for line in lines)


def ago(moment: int) -> str:
    return f"<t:{moment}:R>"


def last_lines(lines: Sequence[str], room: int) -> str:
    """As many of the last lines as fit, with a word on where the rest are."""
    kept: list[str] = []
    for line in reversed(lines):
        if (room := room - len(line) - 1) < 60:
            kept.append(f"*{len(lines) - len(kept)} earlier lines are in the log.*")
            break
        kept.append(line)
    return "\n".join(reversed(kept))


def paginate(lines: Iterable[str], room: int = PAGE) -> list[str]:
    pages = [""]
    for line in lines:
        if pages[-1] and len(pages[-1]) + len(line) >= room:
            pages.append("")
        pages[-1] += clip(line, room - 1) + "\n"
    return [page.rstrip() for page in pages]


def embed(
    title: str = "",
    description: str = "",
    fields: Iterable[tuple[str, str]] = (),
    *,
    colour: int = BLUE,
    author: str = "",
    footer: str = "",
) -> discord.Embed:
    """An embed that always fits. A long field runs on into another, and those that come last give way first."""
    made = discord.Embed(
        title=clip(escape(title), 256) or None, description=clip(description, DESCRIPTION) or None, colour=colour
    )
    if author:
        made.set_author(name=clip(author, 256))
    if footer:
        made.set_footer(text=clip(footer, 300))
    room, left = _WHOLE - len(made), _FIELDS
    for name, value in fields:
        for index, part in enumerate(paginate(value.split("\n"), _FIELD) if value else ()):
            heading = "\u200b" if index else clip(name, 100)
            if left and (room := room - len(heading)) > 20:
                made.add_field(name=heading, value=clip(part, room), inline=False)
                room, left = room - len(part), left - 1
    return made
