"""/gm: running the table. Everyone can see these commands; the use cases behind them authorise."""

import discord
from discord import app_commands
from discord.app_commands import Range, autocomplete, describe

from bot.cogs import complete
from bot.cogs.answer import Result, answers, route
from bot.cogs.ask import Ask
from bot.service import cards, characters, last_word, queue, requests, undo
from bot.ui import history as history_ui
from bot.ui import queue as queue_ui
from bot.ui.forms import Form
from bot.ui.screen import message
from rules.core import Refusal

group = app_commands.Group(name="gm", description="For GMs: set up the campaign and rule on it")


@group.command(name="queue")
@answers
async def show_queue(ask: Ask) -> Result:
    """What waits for a GM, what has stalled, and what is owed"""
    return queue_ui.queue(await queue.gather(ask))


@group.command()
@describe(project="A project to rule on, if not whatever has waited longest")
@autocomplete(project=complete.gm_projects)
@answers
async def review(ask: Ask, project: str | None = None) -> Result:
    """Answer a proposal, a ruling or a request"""
    if project:
        return await cards.show(ask, project, gm=True)
    waiting = await queue.gather(ask)
    if not waiting.on_gm:
        return queue_ui.queue(waiting)
    oldest = waiting.on_gm[0]
    if oldest.opens == "project":
        return await cards.show(ask, oldest.id, gm=True)
    return await (review_sheet if oldest.opens == "character" else held)(ask, oldest.id)


@group.command()
@describe(
    project="The project",
    name="What the modifier is for",
    value="Added to the main check, in the player's favour; 0 removes it",
    secret="Hide it from the player; this needs blind rolls",
)
@autocomplete(project=complete.gm_projects)
@answers
async def modifier(ask: Ask, project: str, name: str, value: Range[int, -100, 100], secret: bool = False) -> Result:
    """Give a project a named bonus or penalty"""
    return await last_word.modifier(ask, project, {"name": name, "value": value, "secret": secret})


@group.command()
@describe(project="A project to change", character="A character to change")
@autocomplete(project=complete.gm_projects, character=complete.gm_characters)
@answers
async def edit(ask: Ask, project: str | None = None, character: str | None = None) -> Result:
    """Change any value of a project or a sheet, progress included"""
    if character and not project:
        return await characters.show(ask, character, gm=True)
    return await cards.show(ask, project, gm=True)


@group.command(name="undo")
@describe(character="Whose action to take back")
@autocomplete(character=complete.gm_characters)
@answers
async def preview_undo(ask: Ask, character: str) -> Result:
    """Take back a character's latest action"""
    return history_ui.confirm_undo(await undo.preview(ask, character))


@group.command()
@describe(character="Who bears it", consequence="Which one, if there are several")
@autocomplete(character=complete.gm_characters, consequence=complete.marks)
@answers
async def lift(ask: Ask, character: str, consequence: str | None = None) -> Result:
    """Lift a bar, settle a debt or cure an affliction"""
    return await last_word.lift(ask, character, consequence)


@group.command()
@describe(
    days="Days to give, or with a minus to take",
    gold="Gold to give, or with a minus to take",
    character="Who gets it; leave it out for every player character",
    reason="Why, for the ledger",
)
@autocomplete(character=complete.gm_characters)
@answers
async def grant(ask: Ask, days: int = 0, gold: int = 0, character: str | None = None, reason: str = "") -> Result:
    """Give days or gold to one character, or to all"""
    return await last_word.grant(ask, character, {"days": days, "gold": gold, "reason": reason})


@group.command()
@describe(character="The character", player="Its new player; leave it out to make an NPC")
@autocomplete(character=complete.gm_characters)
@answers
async def transfer(ask: Ask, character: str, player: discord.Member | None = None) -> Result:
    """Move a character to another player"""
    if player and player.bot:
        raise Refusal("A bot cannot play a character. Leave `player` out to make an NPC.")
    return await last_word.transfer(ask, character, player.id if player else None)


@route("queue")
async def queue_page(ask: Ask, page: int) -> Result:
    return queue_ui.queue(await queue.gather(ask), page)


@route("reviewsheet")
async def review_sheet(ask: Ask, character: int) -> Result:
    return await characters.show(ask, character, gm=True)


@route("answer")
async def answer_request(ask: Ask, character: int, request: int, granted: int) -> Result:
    return await requests.answer(ask, character, request, {}, granted=bool(granted))


@route("grantwith")
async def grant_with(ask: Ask, character: int, request: int) -> Result:
    if ask.typed is None:
        return Form("grantwith", await requests.answer_form(ask, character, request))
    return await requests.answer(ask, character, request, ask.typed, granted=True)


@route("held")
async def held(ask: Ask, post: int) -> Result:
    return queue_ui.held(await queue.held(ask, post))


@route("release")
async def release(ask: Ask, post: int, announce: int) -> Result:
    return message(await queue.release(ask, post, None, announce=bool(announce)), replaces=True)


@route("reword")
async def reword(ask: Ask, post: int) -> Result:
    if ask.typed is None:
        return Form("reword", await queue.reword_form(ask, post))
    return message(await queue.release(ask, post, ask.typed), replaces=True)


@route("undo")
async def confirm_undo(ask: Ask, character: int, entry: int) -> Result:
    return message(await undo.undo(ask, character, entry), replaces=True)
