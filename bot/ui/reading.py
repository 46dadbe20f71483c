"""Things to read: help, a system's rules, and spellbooks."""

from collections.abc import Iterable

from bot.service.house import Reference
from bot.service.spellbook import Book, Page
from bot.ui.screen import Button, Screen, action, paged
from bot.ui.text import PAGE, clip, embed, escape, fact_lines, paginate, prose
from rules.core import AnySystem, count

_HELP = {
    "Getting started": (
        "1. A GM runs /gm setup and names the game.",
        "2. A player runs /research start, makes a character and describes a spell.",
        "3. A GM approves it with /gm review.",
        "4. The player rolls with the card's buttons, or with /research roll, /pray or /experiment.",
    ),
    "For players": (
        "/research status shows your card, and /research odds your chances and what would help.",
        "/research list and /research log show what is going on and what has happened.",
        "/research assist offers help on someone else's project.",
        "/character show and /spellbook show hold what outlives a project.",
        "/rules explains the game. /privacy export and /privacy erase cover your data.",
    ),
    "For GMs": (
        "/gm queue lists what waits for you. /gm grant gives days and gold.",
        "/gm modifier, /gm edit, /gm lift and /gm undo give you the last word.",
        "/gm houserules, /gm mishaps and /gm spells make the game your own.",
        "/gm doctor checks the setup, and /gm export saves the campaign.",
    ),
}


def help_screen() -> Screen:
    fields = [(title, "\n".join(map(prose, lines))) for title, lines in _HELP.items()]
    return Screen(
        embed("Spellwright", "Propose a spell, get a ruling, and roll. I keep the time, gold and odds.", fields)
    )


def which_rules(systems: Iterable[AnySystem]) -> Screen:
    return Screen(embed("Whose rules?"), [Button(one.title, action("read", 0, one.key, 0)) for one in systems])


def rules(found: Reference, page: int = 0) -> Screen:
    system = found.system
    lines = ["### How it goes", *(f"{number}. {prose(step)}" for number, step in enumerate(system.procedure, 1))]
    lines += ["### This campaign's house rules", fact_lines(found.house_rules)] if found.house_rules else []
    pages = paginate(lines)
    if system.rulings:
        heading = "### Our rulings\n-# These are Spellwright's, where the source is silent or unclear."
        pages += paginate([heading, *(f"- {prose(ruling)}" for ruling in system.rulings)])
    charts = [
        f"### {escape(title)}\n```\n{part}\n```"
        for title, chart in found.charts
        for part in paginate(chart.replace("`", "'").split("\n"), PAGE - 200)
    ]
    pages += paginate(charts) if charts else []
    return paged(system.title, pages, page, "read", 0, system.key, footer=f"Source: {system.credit}")


def book(found: Book, page: int = 0) -> Screen:
    lines = [
        f"**{escape(spell.name)}**\n-# {escape(clip(' '.join(spell.effect.split()), 100) or spell.origin)}"
        for spell in found.spells
    ]
    empty = "Empty so far. Use `/research start`, or `/spellbook add` for a spell already known."
    footer = "Name a spell in /spellbook show to read it in full." * bool(lines)
    return paged(
        f"{found.character}'s spellbook", paginate(lines or [empty], 2000), page, "book", *found.ids, footer=footer
    )


def spell(found: Page) -> Screen:
    known = found.spell
    cost = count(known.days, "day") + f" and {known.gold:,} gp" * bool(known.gold)
    story = [("Origin", known.origin), ("Built on", known.parent), ("Research took", cost * bool(known.days))]
    fields = [("The spell", fact_lines(found.facts)), ("Its story", fact_lines([fact for fact in story if fact[1]]))]
    return Screen(embed(known.name, escape(known.effect), fields, author=found.system))
