"""The buttons and forms of a running project."""

from typing import cast

from bot.cogs.answer import Result, route
from bot.cogs.ask import Ask
from bot.service import cards, helping, history, odds, play
from bot.service.play import Order
from bot.ui import history as history_ui
from bot.ui import odds as odds_ui
from bot.ui.forms import Form
from bot.ui.project_card import confirm_abandon


@route("project")
async def show(ask: Ask, project: int) -> Result:
    return await cards.show(ask, project)


@route("move")
async def move(ask: Ask, project: int, revision: int, name: str, steps: int) -> Result:
    return await play.tap(ask, project, revision, name, Order(steps), public=ask.on_public_card, filled=False)


@route("fill")
async def fill(ask: Ask, project: int, revision: int, name: str) -> Result:
    if ask.typed is None:
        return Form("fill", await play.move_form(ask, project, revision, name, public=ask.on_public_card))
    return await play.tap(ask, project, revision, name, Order(inputs=ask.typed), public=ask.on_public_card, filled=True)


@route("pause")
async def pause(ask: Ask, project: int, revision: int) -> Result:
    return await play.pause(ask, project, revision, public=ask.on_public_card)


@route("resume")
async def resume(ask: Ask, project: int, revision: int) -> Result:
    return await play.resume(ask, project, revision, public=ask.on_public_card)


@route("giveup")
async def give_up(ask: Ask, project: int) -> Result:
    return confirm_abandon(await play.before_abandoning(ask, project))


@route("abandon")
async def abandon(ask: Ask, project: int, revision: int) -> Result:
    return await play.abandon(ask, project, revision)


@route("nudge")
async def nudge(ask: Ask, project: int) -> Result:
    return await play.nudge(ask, project)


@route("assist")
async def assist(ask: Ask, project: int, character: int) -> Result:
    if ask.typed is None:
        return Form("assist", await helping.offer_form(ask, project, character))
    return await helping.offer(ask, project, character, ask.typed)


@route("dismiss")
async def dismiss(ask: Ask, project: int, helper: int) -> Result:
    return await helping.dismiss(ask, project, helper)


@route("odds")
async def show_odds(ask: Ask, project: int) -> Result:
    ask.reply.defer()
    screen = await odds_ui.outlook(await odds.outlook(ask, project))
    screen.replaces = False
    return screen


@route("log")
async def log(ask: Ask, scope: str, number: int, start: int) -> Result:
    return history_ui.log(await history.log(ask, cast(history.Scope, scope), number, start))


@route("list")
async def list_projects(ask: Ask, page: int) -> Result:
    return history_ui.projects(await history.projects(ask, page))
