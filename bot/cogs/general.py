"""/help, /rules and /privacy."""

from discord import app_commands
from discord.app_commands import autocomplete, describe

from bot.cogs import complete, files
from bot.cogs.answer import Result, answers, route
from bot.cogs.ask import Ask
from bot.service import find, house, privacy
from bot.ui import reading
from bot.ui.screen import DANGER, Button, action, message
from rules.core import count

privacy_group = app_commands.Group(name="privacy", description="What is stored about you")

_EVERYWHERE = "Cover every server that you have used this bot in, not just this one"


@app_commands.command(name="help")
@answers
async def show_help(ask: Ask) -> Result:
    """How to get started"""
    return reading.help_screen()


@app_commands.command()
@describe(system="Which system, if not this campaign's")
@autocomplete(system=complete.all_systems)
@answers
async def rules(ask: Ask, system: str | None = None) -> Result:
    """A system's procedure, rulings and house rules"""
    try:
        return reading.rules(await house.reference(ask, system))
    except find.WhichSystem as unsure:
        return reading.which_rules(unsure.options)


@route("read")
async def read_on(ask: Ask, system: str, page: int) -> Result:
    return reading.rules(await house.reference(ask, system), page)


@privacy_group.command()
@describe(everywhere=_EVERYWHERE)
@answers
async def export(ask: Ask, everywhere: bool = False) -> Result:
    """Get a copy of what is stored about you"""
    ask.reply.defer()
    text = "Here is what is stored about you. What a GM keeps secret is left out."
    return files.download(ask, text, *await privacy.export(ask, everywhere=everywhere))


@privacy_group.command()
@describe(everywhere=_EVERYWHERE)
@answers
async def erase(ask: Ask, everywhere: bool = False) -> Result:
    """Erase what is stored about you"""
    return message(
        f"This erases your Discord id and your unsent drafts {'everywhere' if everywhere else 'in this server'}. "
        "Your characters stay in the story as NPCs. It cannot be undone.",
        Button("Erase my data", action("erase", 0, int(everywhere)), DANGER),
    )


@route("erase")
async def confirm_erase(ask: Ask, everywhere: int) -> Result:
    ask.reply.defer()
    campaigns = await privacy.erase(ask, everywhere=bool(everywhere))
    return message(f"Done. Nothing links you to {count(campaigns, 'campaign')} any more.", replaces=True)
