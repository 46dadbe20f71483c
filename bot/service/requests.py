"""Things that wait for a GM's yes or no: days, a sheet change, a known spell, a helper."""

from typing import Any

from bot.service import books, find, forms, limits, notices, sheets
from bot.service.call import Call
from bot.service.case import Case
from bot.service.forms import Blank, Typed, Verdict
from bot.service.game import Game, note
from bot.service.records import RUNNING, UNDER_TALKS, Character, Helping, Known, Request, Values
from bot.service.sheets import SheetCard
from rules.core import Event, Inputs, Refusal, count, field


class Plea(Inputs):
    days: int = field(7, "Days wanted", low=1, high=limits.DAYS, unit="days")
    reason: str = field("", "What for?", length=100)


def file(
    game: Game, character: Character, kind: Any, text: str, system: str, values: Values, **links: int
) -> list[Event]:
    if any((one.kind, one.text) == (kind, text) or one.kind == kind == "days" for one in character.requests):
        raise Refusal("That has been asked already. You can nudge the GMs from /character show.")
    if len(character.requests) >= limits.REQUESTS_EACH:
        raise Refusal(f"{character.name} has {limits.REQUESTS_EACH} requests waiting. Let a GM answer some first.")
    request = Request(id=game.new_id(), kind=kind, text=text, at=game.caller.now, system=system, values=values, **links)
    character.requests += (request,)
    notices.update_character(game, character)
    notices.tell_gm(game, character)
    events = [note(f"Asked a GM: {text}")]
    game.record("Asked a GM", events, character)
    return events


async def days_form(call: Call, character: int, days: int) -> Blank:
    async with call.read() as game:
        await find.character(game, character)
        return Blank(
            "Ask for more days", list(Plea.inputs().values()), {"days": days}, (game.campaign.id, character, days)
        )


async def ask_for_days(call: Call, ref: int, typed: Typed) -> SheetCard:
    async with call.write() as game:
        character, plea = await find.character(game, ref), forms.read(Plea, typed)
        text = count(plea.days, "more day") + (f" ({plea.reason})" if plea.reason else "")
        events = file(game, character, "days", text, "", {"days": plea.days})
        return await sheets.draw(game, character, events=events, notice="You will be mentioned when a GM answers.")


async def answer_form(call: Call, character: int, number: int) -> Blank:
    """For a GM who would grant something other than what was asked."""
    async with call.read(gm=True) as game:
        _, request = await _find(game, character, number)
        inputs, values = sheets.gm_inputs(game, request) or [Verdict.inputs()["days"]], request.values
        title = "Grant the request"
        if request.helper:
            helper = await find.numbered(game, request.helper)
            title, values = f"Helper: {helper.name}", values | helper.vetted_sheet(request.system)
        return Blank(title, inputs[: forms.FORM_SIZE], values, (game.campaign.id, character, number))


async def answer(call: Call, ref: int, number: int, typed: Typed, *, granted: bool) -> SheetCard:
    async with call.write(gm=True) as game:
        character, request = await _find(game, ref, number)
        character.requests = tuple(one for one in character.requests if one is not request)
        notices.update_character(game, character)
        events = [note(f"{'Granted' if granted else 'Declined'}: {request.text}")]
        if granted:
            events = await carry_out(game, character, request, typed, events)
        else:
            game.record("Declined a request", events, character)
        await _tell(game, character, request, granted=granted)
        return await sheets.draw(
            game, character, request.system if request.system in character.sheets else None, events
        )


async def carry_out(
    game: Game, character: Character, request: Request, typed: Typed, events: list[Event]
) -> list[Event]:
    match request.kind:
        case "days":
            days = forms.read(Verdict, typed, request.values).days
            character.days += days
            events = [*events, note(f"{count(days, 'day')} granted.")]
            game.record("Granted days", events, character)
        case "sheet":
            return await sheets.change(Case(game, character, game.systems[request.system]), request.values, events)
        case "spell":
            learned = await books.learn(game, character, [Known.model_validate(request.values)])
            game.record("Learned a spell", events, character, **learned)
        case "helper":
            assert request.project
            assert request.helper
            case = await find.stored_project(game, request.project)
            assert case.system.helper
            values = forms.read(case.system.helper, typed, request.values, gm=True).dump()
            helper = await find.numbered(game, request.helper)
            require_welcome(case, helper, values)
            if request.system in helper.vetted:
                # A helper's own sheet outranks what they join with, so that is where the GM's values go.
                await sheets.change(Case(game, helper, case.system), typed)
            case.work.helpers += (Helping(character=helper.id, values=values),)
            case.helpers[helper.id] = helper
            events = [*events, note(f"{helper.name} joins the work.", case.audience)]
            notices.update_waiting(case)
            game.record("A helper joined", events, character, case.work)
    return events


def require_welcome(case: Case, helper: Character, values: Values | None = None) -> None:
    """Refuse a helper whom the project cannot take. With `values`, the system has its say too."""
    work, system = case.work, case.system
    if not system.helper:
        raise Refusal(f"{system.title} has no rule for helpers. A GM can stand in for one with /gm modifier.")
    if work.phase not in (*UNDER_TALKS, *RUNNING):
        raise Refusal(f"{work.name} has ended. /research list shows what is under way.")
    if helper is case.character or helper.retired:
        raise Refusal(f"{helper.name} cannot be a helper here. Name another character in `character`.")
    if any(one.character == helper.id for one in work.helpers):
        raise Refusal(f"{helper.name} is already helping. Set `leave` to stop.")
    if len(work.helpers) >= system.most_helpers:
        raise Refusal(f"This project has room for {count(system.most_helpers, 'helper')}, and it is full.")
    if values is not None and (
        objections := system.helper_objections(case.view().concealed(), case.helper(helper, values).concealed())
    ):
        raise Refusal("\n".join(objections))


async def _tell(game: Game, character: Character, request: Request, *, granted: bool) -> None:
    """A helper's offer and a taught spell wait on this character's sheet, but someone else asked for them."""
    verdict = "granted" if granted else "declined"
    if request.helper:
        helper = await find.numbered(game, request.helper)
        notices.tell_player(game, helper, f"A GM has {'accepted' if granted else 'declined'} your offer of help.")
        if granted and character.owner != helper.owner:
            notices.tell_player(game, character, "A helper has joined your research.")
    elif request.kind == "spell":
        notices.tell_player(game, character, f"A GM has {verdict} a spell for your spellbook.")
    else:
        notices.tell_player(game, character, f"A GM has {verdict} your request.")


async def _find(game: Game, ref: int, number: int) -> tuple[Character, Request]:
    character = await find.character(game, ref)
    game.require_gm(character)
    for request in character.requests:
        if request.id == number:
            return character, request
    raise Refusal("That request has been answered already. /gm queue shows what is left.")
