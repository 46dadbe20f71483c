"""Things to read: help, a system's rules, and spellbooks."""

from collections.abc import Iterable
from itertools import batched

from bot.service.house import Reference
from bot.service.records import Known
from bot.service.spellbook import Book, Page
from bot.ui.screen import Button, Menu, Option, Screen, action, paged
from bot.ui.text import PAGE, clip, embed, escape, fact_lines, paginate, prose
from rules.core import AnySystem, count

_SPELLS_ON_A_PAGE = 12
_HELP = {
    "Getting started": (
        "1. A GM names the game with /gm setup.",
        "2. A player describes a spell with /research start.",
        "3. A GM approves it with /gm review.",
        "4. The player rolls with the buttons on its card.",
    ),
    "For players": (
        "/research status your card",
        "/research odds your chances",
        "/research log every roll so far",
        "/character show your sheet",
        "/spellbook show your spells",
        "/rules how this game does it",
        "/privacy export your data",
    ),
    "For GMs": (
        "/gm queue what waits for you",
        "/gm grant give days and gold",
        "/gm edit change any value",
        "/gm undo take back an action",
        "/gm houserules make it your own",
        "/gm doctor check the setup",
    ),
}


def help_screen() -> Screen:
    fields = [(title, "\n".join(map(prose, lines))) for title, lines in _HELP.items()]
    purpose = "Propose a spell, get a ruling, and roll. I keep the time, gold and odds."
    return Screen(embed("Spellwright", purpose, fields, footer="Type / to see every command."))


def which_rules(systems: Iterable[AnySystem]) -> Screen:
    return Screen(embed("Whose rules?"), [Button(one.title, action("read", 0, one.key, 0)) for one in systems])


def rules(found: Reference, page: int = 0) -> Screen:
    system = found.system
    lines = ["### How it goes", *(f"{number}. {prose(step)}" for number, step in enumerate(system.procedure, 1))]
    lines += ["### This campaign's house rules", fact_lines(found.house_rules)] if found.house_rules else []
    pages = paginate(lines)
    if system.rulings:
        heading = "### Our rulings\nThese are Spellwright's, where the source is silent or unclear."
        pages += paginate([heading, *(f"- {prose(ruling)}" for ruling in system.rulings)])
    charts = [
        f"### {escape(title)}\n```\n{part}\n```"
        for title, chart in found.charts
        for part in paginate(chart.replace("`", "'").split("\n"), PAGE - 200)
    ]
    pages += paginate(charts) if charts else []
    return paged(system.title, pages, page, "read", 0, system.key, footer=f"Source: {system.credit}")


def book(found: Book, page: int = 0) -> Screen:
    pages = list(batched(found.spells, _SPELLS_ON_A_PAGE, strict=False)) or [()]
    empty = "Empty so far. Use `/research start`, or `/spellbook add` for a spell already known."
    texts = ["\n".join(map(_entry, spells)) or empty for spells in pages]
    screen = paged(f"{found.character}'s spellbook", texts, page, "book", *found.ids)
    shown = pages[min(page, len(pages) - 1)]
    screen.menus = [Menu("Read…", [Option(one.name, action("spell", *found.ids, one.name)) for one in shown])]
    return screen


def _entry(spell: Known) -> str:
    return f"**{escape(spell.name)}**\n{escape(clip(' '.join(spell.effect.split()) or spell.origin, 100))}"


def spell(found: Page) -> Screen:
    known = found.spell
    cost = count(known.days, "day") + f" and {known.gold:,} gp" * bool(known.gold)
    story = [("Origin", known.origin), ("Built on", known.parent), ("Research took", cost * bool(known.days))]
    fields = [("The spell", fact_lines(found.facts)), ("Its story", fact_lines([fact for fact in story if fact[1]]))]
    return Screen(embed(known.name, escape(known.effect), fields, author=found.system), replaces=False)
