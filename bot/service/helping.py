"""One character helping with another's project. The offer is the helper's consent, and a GM approves it."""

from bot.service import cards, find, forms, notices, requests
from bot.service.call import Call
from bot.service.cards import Card
from bot.service.case import Case
from bot.service.forms import Blank, Typed
from bot.service.game import Game, note
from bot.service.records import Character, Request
from rules.core import Audience, Event, Refusal


async def offer_form(call: Call, project: find.Ref, character: find.Ref) -> Blank:
    async with call.read() as game:
        case, helper = await _pair(game, project, character)
        requests.require_welcome(case, helper)
        assert case.system.helper
        sheet, blank = helper.sheets.get(case.system.key, {}), case.system.helper()
        inputs = [one for one in forms.settable(blank, gm=game.rules_over(case.character)) if one.name not in sheet]
        ids = (game.campaign.id, case.work.id, helper.id)
        return Blank(f"{helper.name} offers to help", inputs[: forms.FORM_SIZE], dict(blank), ids)


async def offer(call: Call, project: int, character: int, typed: Typed) -> str:
    async with call.write() as game:
        case, helper = await _pair(game, project, character)
        requests.require_welcome(case, helper)
        assert case.system.helper
        gm = game.rules_over(case.character)
        if case.system.key in helper.sheets:
            helper.vet(case.system.key)  # or it could be raised once a GM has agreed to it
            game.save(helper, quietly=True)
        offered = case.helper(helper, forms.read(case.system.helper, typed, gm=gm).dump())
        values = offered.dump()
        requests.require_welcome(case, helper, values)
        told = ", ".join(f"{a} {b}" for a, b in forms.shown_values(offered, Audience.PLAYER))
        text = f"{helper.name} helps with {case.work.name}" + (f" ({told})" if told else "")
        links = {"project": project, "helper": character}
        if not gm:
            requests.file(game, case.character, "helper", text, case.system.key, values, **links)
            return f"{helper.name} has offered to help with {case.work.name}. It counts once a GM approves."
        request = Request(id=0, kind="helper", text=text, at=0, system=case.system.key, values=values, **links)
        await requests.carry_out(game, case.character, request, {}, [])
        return f"{helper.name} is now helping with {case.work.name}."


async def leave(call: Call, project: find.Ref, character: find.Ref) -> str:
    async with call.write() as game:
        case, helper = await _pair(game, project, character)
        return _remove(case, helper)[0].text


async def dismiss(call: Call, project: int, helper: int) -> Card:
    async with call.write() as game:
        case = await find.project(game, project)
        if helper not in case.helpers:
            raise Refusal("That helper has already left. See /research status.")
        card = await cards.draw(case, _remove(case, case.helpers[helper]))
    return await card.quoted()


def _remove(case: Case, helper: Character) -> list[Event]:
    work = case.work
    if not any(one.character == helper.id for one in work.helpers):
        raise Refusal(f"{helper.name} is not helping with {work.name}. See /research status.")
    work.helpers = tuple(one for one in work.helpers if one.character != helper.id)
    events = [note(f"{helper.name} no longer helps with {work.name}.", case.audience)]
    notices.update_waiting(case)
    case.game.record("A helper left", events, case.character, work)
    return events


async def _pair(game: Game, project: find.Ref, character: find.Ref) -> tuple[Case, Character]:
    try:
        helper = await find.character(game, character)
    except find.NoCharacter:
        raise Refusal(
            "Helping takes a character. Make one with /character create; set `caster` to False if they cast no spells."
        ) from None
    return await find.project(game, project, anyones=True), helper
