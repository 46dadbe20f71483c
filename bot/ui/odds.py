"""Odds in words."""

import io
from collections.abc import Sequence

import discord

from bot.service import workers
from bot.service.odds import Outlook
from bot.ui.chart import draw_chart
from bot.ui.screen import Screen
from bot.ui.text import clip, embed, escape
from rules.odds.result import Odds
from rules.odds.words import changes, summary

NEUTRAL = "Anything the GM keeps secret is counted as neutral."


def quote_text(quotes: Sequence[Odds], *, neutral: bool, in_full: bool = False) -> str:
    """Chance, time and cost. Where there are several ways to play, each is headed by what it assumes."""
    lines = []
    for odds in quotes:
        lines += [f"*{escape(odds.assumes)}*"] * (len(quotes) > 1)
        lines += summary(odds, "**")[: None if in_full else 2]
    return "\n".join([*lines, f"*{NEUTRAL}*"] if lines and neutral else lines)


async def outlook(found: Outlook) -> Screen:
    quotes = found.advice.odds
    helps = [f"**{escape(label)}**\n{changes(quotes[0], odds)}" for label, odds in found.advice.options]
    counted = f"Exact, and counted from {'now' if found.started else 'the start'}. Assumes enough days and gold."
    made = embed(
        f"The odds for {found.name}",
        quote_text(quotes, neutral=found.neutral, in_full=True),
        [("What would help most", "\n".join(helps))],
        author=found.character,
        footer=f"{counted} {quotes[0].assumes}" if len(quotes) == 1 else counted,
    )
    if not any(odds.curve for odds in quotes):
        return Screen(made)
    picture = await workers.slow.run(draw_chart, quotes)
    made.set_image(url="attachment://odds.png")
    return Screen(made, files=[discord.File(io.BytesIO(picture), "odds.png", description=_alt_text(quotes))])


def _alt_text(quotes: Sequence[Odds]) -> str:
    told = ["Chart of the chance of having the spell, against days of game time."]
    for odds in (one for one in quotes if one.curve):
        points = dict.fromkeys(odds.curve[(len(odds.curve) - 1) * quarter // 4] for quarter in range(5))
        name = f"{odds.policy.capitalize()}: " * (len(quotes) > 1)
        told.append(name + ", ".join(f"{won:.0%} by day {day:,}" for day, won, _ in points) + ".")
    return clip(" ".join(told), 1024)
