"""/research, /pray and /experiment."""

from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.cogs import complete
from bot.cogs.answer import Result, answers
from bot.cogs.ask import Ask
from bot.cogs.proposal_taps import next_step
from bot.service import cards, drafts, find, helping, history, limits, odds, play
from bot.service.play import Order
from bot.ui import history as history_ui
from bot.ui import odds as odds_ui
from bot.ui.forms import Form
from bot.ui.project_card import confirm_abandon

research = app_commands.Group(name="research", description="Propose a spell and work on it")

_PROJECT = "Which project, if there is more than one"
_BATCH = {
    "project": _PROJECT,
    "steps": "Go on for up to this many steps; a batch stops at a decision, a mishap or the end",
    "max_gold": "Stop the batch once it has cost this much",
    "dice": "A real roll from the table, such as 14 or 4 5 5",
}


@research.command()
@describe(
    name="The spell's name; one from the campaign's list fills in the rest",
    builds_on="A known spell to build on, translate or refine",
    character="Who does the research, if not your usual character",
    system="Which system, if the campaign has several",
)
@autocomplete(
    name=complete.listed_spells,
    builds_on=complete.known_spells,
    character=complete.my_characters,
    system=complete.systems,
)
@answers
async def start(
    ask: Ask,
    name: str | None = None,
    builds_on: str | None = None,
    character: str | None = None,
    system: str | None = None,
) -> Result:
    """Draft a spell and send it to the GMs"""
    return next_step(await drafts.begin(ask, name, character, system, builds_on))


@research.command()
@describe(**_BATCH)
@autocomplete(project=complete.my_projects)
@answers
async def roll(
    ask: Ask,
    project: str | None = None,
    steps: Range[int, 1, limits.BATCH] = 1,
    max_gold: Range[int, 1, limits.GOLD] | None = None,
    dice: str | None = None,
) -> Result:
    """Take the next step of your research, or several"""
    return await play.command(ask, project, "roll", Order(steps, max_gold, dice))


@app_commands.command()
@describe(**_BATCH)
@autocomplete(project=complete.my_projects)
@answers
async def pray(
    ask: Ask,
    project: str | None = None,
    steps: Range[int, 1, limits.BATCH] = 1,
    max_gold: Range[int, 1, limits.GOLD] | None = None,
    dice: str | None = None,
) -> Result:
    """Spend a day in ritual for a new spell, or begin asking for one"""
    try:
        return await play.command(ask, project, "pray", Order(steps, max_gold, dice))
    except find.NoProject:
        return next_step(await drafts.begin(ask, None, None, None, None, verb="pray"))


@app_commands.command()
@describe(site="Where you test the spell", risk="How many Risks you take, where the game has them", **_BATCH)
@autocomplete(project=complete.my_projects)
@answers
async def experiment(
    ask: Ask,
    site: str | None = None,
    risk: int | None = None,
    project: str | None = None,
    steps: Range[int, 1, limits.BATCH] = 1,
    max_gold: Range[int, 1, limits.GOLD] | None = None,
    dice: str | None = None,
) -> Result:
    """Put your research to a dangerous test"""
    inputs = {name: value for name, value in {"site": site, "risk": risk}.items() if value is not None}
    return await play.command(ask, project, "experiment", Order(steps, max_gold, dice, inputs))


@research.command()
@describe(project=_PROJECT)
@autocomplete(project=complete.all_projects)
@answers
async def status(ask: Ask, project: str | None = None) -> Result:
    """Show a project's card"""
    return await cards.show(ask, project)


@research.command(name="list")
@answers
async def list_projects(ask: Ask) -> Result:
    """List the campaign's projects"""
    return history_ui.projects(await history.projects(ask, 0))


@research.command()
@describe(project=_PROJECT)
@autocomplete(project=complete.all_projects)
@answers
async def log(ask: Ask, project: str | None = None) -> Result:
    """Show every roll and ruling of a project"""
    return history_ui.log(await history.log(ask, "project", project))


@research.command(name="odds")
@describe(project=_PROJECT)
@autocomplete(project=complete.all_projects)
@answers
async def show_odds(ask: Ask, project: str | None = None) -> Result:
    """Show the exact odds, a chart, and what would help most"""
    ask.reply.defer()
    return await odds_ui.outlook(await odds.outlook(ask, project))


@research.command()
@describe(project=_PROJECT)
@autocomplete(project=complete.my_projects)
@answers
async def pause(ask: Ask, project: str | None = None) -> Result:
    """Take a break from a project, at whatever price the game sets"""
    return await play.pause(ask, project)


@research.command()
@describe(project=_PROJECT)
@autocomplete(project=complete.my_projects)
@answers
async def resume(ask: Ask, project: str | None = None) -> Result:
    """Go back to a paused project"""
    return await play.resume(ask, project)


@research.command()
@describe(project=_PROJECT)
@autocomplete(project=complete.my_projects)
@answers
async def abandon(ask: Ask, project: str | None = None) -> Result:
    """Give up a project, or withdraw a proposal"""
    return confirm_abandon(await play.before_abandoning(ask, project))


@research.command()
@describe(project="The project to help with", character="Who helps, if not your usual character", leave="Stop helping")
@autocomplete(project=complete.all_projects, character=complete.my_characters)
@answers
async def assist(ask: Ask, project: str, character: str | None = None, leave: bool = False) -> Result:
    """Offer to help with another character's project"""
    if leave:
        return await helping.leave(ask, project, character)
    return Form("assist", await helping.offer_form(ask, project, character))
