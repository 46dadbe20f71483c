"""The talks over a proposal: a GM approves, rejects or revises; the player accepts, counters or withdraws."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from bot.service import cards, find, forms, notices, turns
from bot.service.call import Call
from bot.service.cards import Card
from bot.service.case import Case
from bot.service.forms import Blank, Typed, Verdict
from bot.service.game import note
from bot.service.records import UNDER_TALKS, Phase
from bot.service.stale import require_current
from rules.core import Audience, Event, Refusal, count


@asynccontextmanager
async def _talks(call: Call, project: int, revision: int, *phases: Phase, gm: bool = False) -> AsyncIterator[Case]:
    async with call.write(gm=gm) as game:
        case = await find.project(game, project)
        if gm:
            game.require_gm(case.character)
        await require_current(case, revision, *phases)
        await case.load_spells()
        yield case


async def send(call: Call, project: int, revision: int, days: int, *, exception: bool = False) -> Card:
    """`days` is the draft's suggested allowance, which counts only where approval is automatic."""
    async with _talks(call, project, revision, Phase.DRAFT) as case:
        game, work, view = case.game, case.work, case.view()
        objections = await cards.objections(case, view.concealed())
        if objections and not exception:
            raise Refusal("\n".join([*objections, "Change the draft, or ask a GM for an exception."]))
        work.note = ""
        if game.settings.approval == "automatic" and not objections and not cards.gm_inputs(view):
            # Topping up, where a GM would add, leaves nothing to gain by proposing and abandoning.
            events = await _start(case, max(0, days - case.character.days), [], "Approved automatically")
        else:
            work.phase = Phase.PROPOSED
            events = _record(
                case, "Proposed", [note("Sent to the GMs" + ", asking for an exception" * exception + ".")]
            )
        card = await cards.draw(case, events)
    return await card.quoted()


async def verdict_form(call: Call, project: int, revision: int, days: int, verdict: str) -> Blank:
    async with call.read(gm=True) as game:
        case = await find.project(game, project)
        game.require_gm(case.character)
        await require_current(case, revision, Phase.PROPOSED)
        view, asked = case.view(), Verdict.inputs()
        inputs = [asked["gm_note"]]
        if verdict != "reject":
            inputs = [*cards.gm_inputs(view), *([] if game.settings.time == "free" else [asked["days"]]), *inputs]
        values = dict(view.sheet) | dict(view.spec) | {"days": days}
        ids = (game.campaign.id, project, revision, days, verdict)
        return Blank(f"{verdict.capitalize()}: {case.work.name}", inputs[: forms.FORM_SIZE], values, ids)


async def rule(call: Call, project: int, revision: int, days: int, verdict: str, typed: Typed) -> Card:
    """A GM's answer: approve, override (approve despite objections), revise or reject."""
    async with _talks(call, project, revision, Phase.PROPOSED, gm=True) as case:
        game, work = case.game, case.work
        answer = forms.read(Verdict, typed, {"days": days})
        work.note = answer.gm_note
        events = [note(f"The GM says: {answer.gm_note}")] if answer.gm_note else []
        if verdict == "reject":
            work.phase, told = Phase.REJECTED, "A GM has turned down your proposal."
            events = _record(case, "Rejected", [note("Rejected."), *events])
        else:
            events += _set_gm_values(case, typed)
            objections = await cards.objections(case, case.view())
            if objections and verdict == "approve":
                raise Refusal("\n".join([*objections, "Open the proposal again to override that, or revise it."]))
            work.waived = tuple(objections)
            if verdict == "revise" or work.altered:
                work.phase, work.allowance, told = Phase.REVISED, answer.days, "A GM has revised your proposal."
                case.character.vet(work.system)
                events = _record(case, "Revised", [note("Sent back with a revision."), *events])
            else:
                events, told = await _start(case, answer.days, events, "Approved"), "Your proposal is approved."
        notices.tell_player(game, case.character, told, work)
        card = await cards.draw(case, events)
    return await card.quoted()


async def accept(call: Call, project: int, revision: int) -> Card:
    async with _talks(call, project, revision, Phase.REVISED) as case:
        if new := [one for one in await cards.objections(case, case.view().concealed()) if one not in case.work.waived]:
            raise Refusal("\n".join([*new, "Edit the draft to send it to the GMs again."]))
        card = await cards.draw(case, await _start(case, case.work.allowance, [], "Accepted the revision"))
    return await card.quoted()


async def counter(call: Call, project: int, revision: int) -> Card:
    async with _talks(call, project, revision, Phase.REVISED) as case:
        case.work.phase, case.work.altered, case.work.waived = Phase.DRAFT, False, ()
        _record(case, "Countered", [note("Taken back as a draft.")])
        card = await cards.draw(case, notice="Change what you like, then send it again.")
    return await card.quoted()


def withdraw(case: Case) -> list[Event]:
    assert case.work.phase in UNDER_TALKS
    case.work.phase = Phase.WITHDRAWN
    return _record(case, "Withdrew", [note("Withdrawn.")])


def _record(case: Case, action: str, events: list[Event]) -> list[Event]:
    notices.update_waiting(case)
    case.game.record(action, events, case.character, case.project)
    return events


def _set_gm_values(case: Case, typed: Typed) -> list[Event]:
    view, system = case.view(), case.system
    sheet = forms.read(system.sheet, typed, view.sheet.dump(), gm=True)
    spec = system.complete(replace(view, sheet=sheet, spec=forms.read(system.spec, typed, view.spec.dump(), gm=True)))
    case.set_sheet(sheet)
    case.work.spec = spec.dump()
    pairs = ((view.sheet, sheet), (view.spec, spec))
    return [event for old, new in pairs for event in forms.describe_changes(old, new, Audience.PLAYER)]


async def _start(case: Case, days: int, events: list[Event], action: str) -> list[Event]:
    await turns.require_free(case)
    work, view = case.work, case.view()
    work.phase, work.rules, work.altered = Phase.ACTIVE, view.rules.dump(), False
    case.character.vet(work.system)
    opening = [note(f"{action}.", case.audience), *events]
    opening += [note(f"A GM overrode this: {objection}", case.audience) for objection in work.waived]
    if days and view.days_in_hand is not None:
        case.character.days += days
        opening.append(note(f"{count(days, 'day')} granted.", case.audience))
    return await turns.take(case, action, case.system.begin, events=opening)
