"""/spellbook."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from bot.cogs import complete
from bot.cogs.answer import Result, answers, route
from bot.cogs.ask import Ask
from bot.cogs.character import SHEET, WHO
from bot.service import spellbook
from bot.ui import reading
from bot.ui.forms import Form

group = app_commands.Group(name="spellbook", description="The spells that a character knows")


@group.command()
@describe(spell="A spell to read in full", character=WHO)
@autocomplete(spell=complete.known_spells, character=complete.my_characters)
@answers
async def show(ask: Ask, spell: str | None = None, character: str | None = None) -> Result:
    """List a character's spells, or read one"""
    if spell:
        return reading.spell(await spellbook.page(ask, character, spell))
    return reading.book(await spellbook.book(ask, character))


@group.command()
@describe(name="The spell's name; one from the campaign's list fills in the rest", character=WHO, system=SHEET)
@autocomplete(name=complete.listed_spells, character=complete.my_characters, system=complete.systems)
@answers
async def add(ask: Ask, name: str | None = None, character: str | None = None, system: str | None = None) -> Result:
    """Enter a spell that the character already knows"""
    return Form("known", await spellbook.add_form(ask, character, system, name))


@group.command()
@describe(spell="The spell to teach", student="Who learns it", character="Who teaches, if not your usual character")
@autocomplete(spell=complete.known_spells, student=complete.all_characters, character=complete.my_characters)
@answers
async def teach(ask: Ask, spell: str, student: str, character: str | None = None) -> Result:
    """Teach a spell to another character"""
    return await spellbook.teach(ask, character, spell, student)


@group.command()
@describe(spell="The spell to take out", character=WHO)
@autocomplete(spell=complete.known_spells, character=complete.my_characters)
@answers
async def remove(ask: Ask, spell: str, character: str | None = None) -> Result:
    """Take a spell out of a spellbook"""
    return await spellbook.remove(ask, character, spell)


@route("known")
async def known(ask: Ask, character: int, system: str, name: str) -> Result:
    if ask.typed is None:
        return Form("known", await spellbook.add_form(ask, character, system, name))
    return await spellbook.add(ask, character, system, ask.typed)


@route("book")
async def book(ask: Ask, character: int, page: int) -> Result:
    return reading.book(await spellbook.book(ask, character), page)


@route("spell")
async def read_spell(ask: Ask, character: int, name: str) -> Result:
    return reading.spell(await spellbook.page(ask, character, name))
