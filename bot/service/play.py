"""Playing a project: steps and batches, other moves, pausing and abandoning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.service import cards, find, forms, limits, notices, proposals, turns
from bot.service.call import Call
from bot.service.cards import Card
from bot.service.case import Case
from bot.service.forms import Blank, Typed
from bot.service.game import Forbidden, note
from bot.service.records import OPEN, RUNNING, UNDER_TALKS, Phase
from bot.service.stale import require_current
from rules.core import REQUIRED, BadInput, Event, Kind, Move, Refusal, Verb, count, quoted

COMMANDS: dict[Verb, str] = {"roll": "/research roll", "pray": "/pray", "experiment": "/experiment"}

_NOT_RUNNING = {
    Phase.DRAFT: "is still a draft. Send it to the GMs from /research status",
    Phase.PROPOSED: "is waiting for a GM's approval. You will be mentioned when it comes",
    Phase.REVISED: "was revised by a GM. Accept or counter that from /research status",
    Phase.PAUSED: "is paused. Use /research resume",
    Phase.ACTIVE: "is not paused. Carry on from /research status",
}


@dataclass(frozen=True)
class Order:
    """How far to go, and with what."""

    steps: int = 1
    max_gold: int | None = None
    dice: str | None = None
    inputs: Typed = field(default_factory=dict)


class NeedsForm(Exception):
    """The move cannot be made until its form is filled in."""

    def __init__(self, blank: Blank) -> None:
        self.blank = blank


async def command(call: Call, ref: find.Ref, verb: Verb, order: Order) -> Card:
    """Make the open move that a command stands for."""
    async with call.write() as game:

        def uses_verb(system: str) -> bool:
            return any(move.verb == verb for move in game.systems[system].moves)

        prefer = (lambda one: uses_verb(one.system), lambda one: one.phase is Phase.ACTIVE)
        case = await find.project(game, ref, prefer=prefer)
        if not uses_verb(case.system.key):
            if ref is None and verb == "pray" and any(map(uses_verb, game.campaign.systems)):
                raise find.NoProject
            verbs = dict.fromkeys(COMMANDS[move.verb] for move in case.system.moves if move.verb)
            raise Refusal(f"{case.work.name} is {case.system.title}, which goes on with {' or '.join(verbs)}.")
        _require_phase(case, Phase.ACTIVE)
        move = _move_for(case, verb)
        if move.confirm and not order.dice:
            card = await cards.draw(
                case, notice=f"There is no going back. Press “{move.label}” if you are sure.", public=True
            )
        else:
            card = await _play(case, move, order)
    return await card.quoted()


async def tap(call: Call, project: int, revision: int, name: str, order: Order, *, public: bool, filled: bool) -> Card:
    """Make a move from its button. `public` says whether the card that was tapped is."""
    async with call.write() as game:
        case = await find.project(game, project)
        move = next((move for move in case.system.moves if move.name == name and not move.on_sheet), None)
        if move and move.gm:
            game.require_gm(case.character)
        await require_current(case, revision, Phase.ACTIVE, public=public)
        if not move or move not in case.moves():
            await require_current(case, -1, public=public)
        assert move
        card = await _play(case, move, order, filled=filled)
    return await card.quoted()


async def move_form(call: Call, project: int, revision: int, name: str, *, public: bool) -> Blank:
    async with call.read() as game:
        case = await find.project(game, project)
        move = next(move for move in case.system.moves if move.name == name)
        if move.gm:
            game.require_gm(case.character)
        await require_current(case, revision, Phase.ACTIVE, public=public)
        return blank_for(case, move, (game.campaign.id, project, revision, name))


def blank_for(case: Case, move: Move, ids: tuple[int | str, ...]) -> Blank:
    assert move.inputs
    gm = case.game.rules_over(case.character)
    inputs = [one for one in move.inputs.inputs().values() if gm or not one.gm]
    return Blank(move.label, inputs, {}, ids)


async def make(case: Case, move: Move, typed: Typed, dice: Sequence[int] = ()) -> list[Event]:
    game = case.game
    if move.needs_spells:
        await case.load_spells()
    inputs = forms.read(move.inputs, typed, gm=game.rules_over(case.character)) if move.inputs else None
    ruling = move.gm and move.kind is Kind.CHOICE
    events = await turns.take(
        case, move.label, lambda turn: move(turn, inputs), dice=dice, inputs=inputs.dump() if inputs else None
    )
    if ruling:
        notices.tell_player(game, case.character, "A GM has made a ruling for you.", case.project)
    return events


async def pause(call: Call, ref: find.Ref, revision: int | None = None, *, public: bool = True) -> Card:
    async with call.write() as game:
        case = await find.project(game, ref, prefer=[lambda one: one.phase is Phase.ACTIVE])
        await require_current(case, revision, public=public)
        _require_phase(case, Phase.ACTIVE)
        _require_settled(case)
        case.work.phase = Phase.PAUSED
        events = await turns.take(case, "Paused", case.system.pause, events=[note("Paused.", case.audience)])
        return await cards.draw(case, events, public=public)


async def resume(call: Call, ref: find.Ref, revision: int | None = None, *, public: bool = True) -> Card:
    async with call.write() as game:
        case = await find.project(game, ref, prefer=[lambda one: one.phase is Phase.PAUSED])
        await require_current(case, revision, public=public)
        _require_phase(case, Phase.PAUSED)
        await turns.require_free(case)
        case.work.phase = Phase.ACTIVE
        events = await turns.take(case, "Resumed", case.system.resume, events=[note("Resumed.", case.audience)])
        card = await cards.draw(case, events, public=public)
    return await card.quoted()


async def before_abandoning(call: Call, ref: find.Ref) -> Card:
    async with call.read() as game:
        case = await find.project(game, ref)
        _require_phase(case, *OPEN)
        _require_settled(case)
        return await cards.draw(case)


async def abandon(call: Call, project: int, revision: int) -> Card:
    async with call.write() as game:
        case = await find.project(game, project)
        await require_current(case, revision, *OPEN)
        if case.work.phase in UNDER_TALKS:
            return await cards.draw(case, proposals.withdraw(case))
        _require_settled(case)
        return await cards.draw(case, await turns.take(case, "Abandoned", case.system.abandon))


async def nudge(call: Call, project: int) -> str:
    async with call.write() as game:
        case = await find.project(game, project)
        return notices.nudge(game, case.character, case.work)


async def _play(case: Case, move: Move, order: Order, *, filled: bool = False) -> Card:
    if not 1 <= order.steps <= limits.BATCH:
        raise BadInput(f"A batch takes 1 to {limits.BATCH} steps.")
    if unused := [name for name in order.inputs if not move.inputs or name not in move.inputs.inputs()]:
        raise BadInput(f"{move.label} takes no `{unused[0]}` in {case.system.title}. Leave it out.")
    if not filled and not _has_inputs(move, order.inputs):
        raise NeedsForm(blank_for(case, move, (case.game.campaign.id, case.work.id, case.work.revision, move.name)))
    work, already_open, gold_before = case.work, case.choices() if order.steps > 1 else [], case.work.gold
    events = last = await make(case, move, order.inputs, _read_dice(case, order))
    stopped = ""
    for done in range(1, order.steps):
        steps = [one for one in case.moves() if one.kind is Kind.STEP and not one.confirm and not one.gm]
        following = next((one for one in steps if _has_inputs(one, order.inputs)), None)
        if not following or any(event.kind == "mishap" for event in last) or set(case.choices()) - set(already_open):
            break
        if order.max_gold is not None and work.gold - gold_before >= order.max_gold:
            stopped = f"Stopped after {count(done, 'step')}, at your spending cap."
            break
        try:
            last = await make(case, following, order.inputs)
        except Refusal as refusal:
            stopped = f"Stopped after {count(done, 'step')}. {refusal}"
            break
        events = events + last
    return await cards.draw(case, events, stopped, public=not move.gm or work.phase is Phase.SUCCESS)


def _move_for(case: Case, verb: Verb) -> Move:
    moves = [move for move in case.moves() if move.verb and not move.gm]
    if move := next((move for move in moves if move.verb == verb), None):
        return move
    coming = case.system.status(case.view().concealed()).next
    steps = [move.verb for move in moves if move.kind is Kind.STEP and move.verb]
    raise Refusal(f"{coming} Use {COMMANDS[steps[0]] if steps else '/research status to see the card'}.")


def _has_inputs(move: Move, given: Typed) -> bool:
    asked = move.inputs.inputs().values() if move.inputs else ()
    return all(one.name in given for one in asked if one.default is REQUIRED)


def _read_dice(case: Case, order: Order) -> list[int]:
    if not order.dice:
        return []
    if case.game.settings.real_dice == "gms" and not case.game.rules_over(case.character):
        raise Forbidden("Only a GM may type in real dice in this campaign. Leave `dice` out and the bot will roll.")
    if order.steps > 1:
        raise BadInput("Real dice are for one step at a time. Leave out `steps`.")
    if not re.fullmatch(r"\s*[0-9]{1,3}(?:[\s,;+/]+[0-9]{1,3}){0,9}[\s,;]*", order.dice):
        raise BadInput(f"{quoted(order.dice)} is not a roll. Type the total, such as 14, or the faces: 4 5 5.")
    # Percentile dice show a hundred as 00.
    return [100 if face == "00" else int(face) for face in re.findall(r"\d+", order.dice)]


def _require_phase(case: Case, *phases: Phase) -> None:
    if (phase := case.work.phase) not in phases:
        raise Refusal(f"{case.work.name} {_NOT_RUNNING.get(phase, 'has ended. Start another with /research start')}.")


def _require_settled(case: Case) -> None:
    if case.work.phase in RUNNING and any(not move.gm for move in case.choices()):
        raise Refusal("There is a choice to settle first. Open the card with /research status.")
