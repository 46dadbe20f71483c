"""/character, and the buttons and forms of a character's card."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from bot.cogs import complete
from bot.cogs.answer import Result, answers, route
from bot.cogs.ask import Ask
from bot.service import characters, history, requests
from bot.service.forms import Blank
from bot.ui import history as history_ui
from bot.ui.forms import Form

group = app_commands.Group(name="character", description="Your characters and their sheets")

WHO = "Which character, if not your usual one"
SHEET = "Which sheet, if the character has several"


@group.command()
@describe(
    system="Which system, if the campaign has several",
    caster="False for someone who only helps others, and needs no sheet",
    npc="GMs only: a character with no player",
)
@autocomplete(system=complete.systems)
@answers
async def create(ask: Ask, system: str | None = None, caster: bool = True, npc: bool = False) -> Result:
    """Make a character"""
    return Form("create", await characters.create_form(ask, system, npc=npc, caster=caster))


@group.command()
@describe(character=WHO, system=SHEET)
@autocomplete(character=complete.my_characters, system=complete.systems)
@answers
async def show(ask: Ask, character: str | None = None, system: str | None = None) -> Result:
    """Show a character's sheet, balances and lasting consequences"""
    return await characters.show(ask, character, system)


@group.command()
@describe(character=WHO, system=SHEET)
@autocomplete(character=complete.my_characters, system=complete.systems)
@answers
async def edit(ask: Ask, character: str | None = None, system: str | None = None) -> Result:
    """Change a character's name and main statistics; the card has the rest"""
    return Form("stats", await characters.edit_form(ask, character, system))


@group.command()
@describe(character="The character")
@autocomplete(character=complete.my_characters)
@answers
async def use(ask: Ask, character: str) -> Result:
    """Make a character your usual one, or bring one out of retirement"""
    return await characters.use(ask, character)


@group.command()
@describe(character=WHO, system=SHEET)
@autocomplete(character=complete.my_characters, system=complete.systems)
@answers
async def levelup(ask: Ask, character: str | None = None, system: str | None = None) -> Result:
    """Gain a level"""
    return await characters.level_up(ask, character, system)


@group.command()
@describe(character=WHO)
@autocomplete(character=complete.my_characters)
@answers
async def log(ask: Ask, character: str | None = None) -> Result:
    """Show a character's history, with every change to days and gold"""
    return history_ui.log(await history.log(ask, "character", character))


@group.command()
@describe(character="The character")
@autocomplete(character=complete.my_characters)
@answers
async def retire(ask: Ask, character: str) -> Result:
    """Retire a character, keeping the sheet and spellbook"""
    return await characters.retire(ask, character)


@route("create")
async def create_form(ask: Ask, system: str, npc: int) -> Result:
    if ask.typed is None:
        return Form("create", await characters.create_form(ask, system, npc=bool(npc), caster=bool(system)))
    return await characters.create(ask, system, ask.typed, npc=bool(npc))


@route("sheet")
async def sheet(ask: Ask, character: int, system: str = "") -> Result:
    return await characters.show(ask, character, system)


@route("stats")
async def stats(ask: Ask, character: int, system: str, name: str) -> Result:
    if ask.typed is None:
        return Form("stats", await characters.edit_form(ask, character, system, name))
    return await characters.edit(ask, character, system, ask.typed)


@route("level")
async def level(ask: Ask, character: int, revision: int, system: str) -> Result:
    return await characters.level_up(ask, character, system, revision)


@route("own")
async def sheet_move(ask: Ask, character: int, revision: int, system: str, name: str) -> Result:
    result = await characters.sheet_move(ask, character, revision, system, name, ask.typed)
    return Form("own", result) if isinstance(result, Blank) else result


@route("days")
async def ask_for_days(ask: Ask, character: int, days: int) -> Result:
    if ask.typed is None:
        return Form("days", await requests.days_form(ask, character, days))
    return await requests.ask_for_days(ask, character, ask.typed)


@route("remind")
async def remind(ask: Ask, character: int) -> Result:
    return await characters.nudge(ask, character)
