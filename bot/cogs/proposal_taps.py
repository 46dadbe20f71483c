"""The buttons and forms of a draft and its review."""

from typing import cast

from bot.cogs.answer import Result, route
from bot.cogs.ask import Ask
from bot.service import cards, drafts, proposals
from bot.service.cards import Card, Part
from bot.service.drafts import Fork, Start
from bot.service.forms import Blank
from bot.ui.forms import Form
from bot.ui.screen import PRIMARY, Button, action, message


def next_step(step: Blank | Fork | Card) -> Result:
    if isinstance(step, Fork):
        return message(
            step.text, *(Button(label, action("new", *ids), PRIMARY) for label, ids in step.options), replaces=True
        )
    return Form("new", step) if isinstance(step, Blank) else step


@route("new")
async def new(ask: Ask, character: int, system: str, parent: int, name: str) -> Result:
    start = Start(character, system, parent, name)
    return next_step(
        await (drafts.next_form(ask, start) if ask.typed is None else drafts.submit(ask, start, ask.typed))
    )


@route("edit")
async def edit(ask: Ask, project: int, part: str, name: str) -> Result:
    if ask.typed is None:
        return Form("edit", await drafts.edit_form(ask, project, cast(Part, part), name))
    return await drafts.edit(ask, project, cast(Part, part), ask.typed)


@route("send")
async def send(ask: Ask, project: int, revision: int, days: int, exception: int) -> Result:
    return await proposals.send(ask, project, revision, days, exception=bool(exception))


@route("review")
async def review(ask: Ask, project: int) -> Result:
    return await cards.show(ask, project, gm=True)


@route("approve")
async def approve(ask: Ask, project: int, revision: int, days: int, verdict: str) -> Result:
    return await proposals.rule(ask, project, revision, days, verdict, {})


@route("verdict")
async def give_verdict(ask: Ask, project: int, revision: int, days: int, verdict: str) -> Result:
    if ask.typed is None:
        return Form("verdict", await proposals.verdict_form(ask, project, revision, days, verdict))
    return await proposals.rule(ask, project, revision, days, verdict, ask.typed)


@route("accept")
async def accept(ask: Ask, project: int, revision: int) -> Result:
    return await proposals.accept(ask, project, revision)


@route("counter")
async def counter(ask: Ask, project: int, revision: int) -> Result:
    return await proposals.counter(ask, project, revision)
