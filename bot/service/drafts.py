"""Starting a proposal, and editing a project's values."""

from dataclasses import dataclass, replace
from zlib import crc32

from bot.service import books, cards, find, forms, notices, sheets, turns, workers
from bot.service.call import Call
from bot.service.cards import Card, Part
from bot.service.case import Case, spells
from bot.service.forms import Blank, Typed, Wording
from bot.service.game import Game, note
from bot.service.records import OPEN, SPELL_LIST, UNDER_TALKS, Character, Known, Phase, Project, Values
from rules.core import NAME_LENGTH, AnySystem, Audience, Refusal, Verb, key, quoted


@dataclass(frozen=True)
class Start:
    """What is known of a proposal before its draft exists. It travels in buttons and forms."""

    character: int = 0
    system: str = ""
    parent: int = 0  # a checksum of the known spell's name, which is too long for a button
    name: str = ""

    def ids(self, game: Game) -> tuple[int | str, ...]:
        return game.campaign.id, self.character, self.system, self.parent, self.name


@dataclass(frozen=True)
class Fork:
    """A step that needs a tap: the next form, or a choice among systems."""

    text: str
    options: list[tuple[str, tuple[int | str, ...]]]


async def begin(
    call: Call, name: str | None, character: find.Ref, system: str | None, parent: str | None, verb: Verb | None = None
) -> Blank | Fork:
    """Infer all that can be, and ask for the next thing."""
    workers.quick.warm()
    start = Start(name=forms.read(Wording, {"name": name}).name if name else "")
    async with call.read() as game:
        options = [game.systems[one] for one in game.campaign.systems]
        options = [one for one in options if not verb or any(move.verb == verb for move in one.moves)]
        if not options:
            raise Refusal(f"No system in this campaign uses /{verb}. Use /research start, or see /rules.")
        try:
            who: Character | None = await find.character(game, character)
        except find.NoCharacter:
            who = None
        if parent:
            known = await books.named(game, who.id, parent) if who else None
            if not known:
                raise Refusal(f"{quoted(parent)} is not in the spellbook. /spellbook add enters a known spell.")
            system, start = known.system, replace(start, parent=_checksum(known))
        if system:
            options = [find.pick_system(options, system)]
        options = [one for one in options if who and one.key in who.sheets] or options
        starts = [replace(start, character=who.id if who else 0, system=one.key) for one in options]
        if len(starts) > 1:
            return Fork("Which kind of research?", [(game.systems[one.system].title, one.ids(game)) for one in starts])
        return await _next_form(game, starts[0])


async def next_form(call: Call, start: Start) -> Blank:
    workers.quick.warm()
    async with call.read() as game:
        return await _next_form(game, start)


async def submit(call: Call, start: Start, typed: Typed) -> Card | Fork:
    async with call.write() as game:
        system = find.system(game, start.system)
        who = await find.character(game, start.character) if start.character else None
        if "name" not in typed:
            who = await sheets.create_sheet(game, system, typed, who)
            return Fork(f"{who.name} is ready.", [("Describe the spell", replace(start, character=who.id).ids(game))])
        assert who
        card = await cards.draw(await _create(Case(game, who, system), start, typed))
    return await card.quoted()


async def edit_form(call: Call, project: int, part: Part, name: str) -> Blank:
    async with call.read() as game:
        case, gm = await _to_edit(game, project, part)
        title, inputs = forms.page_with(cards.pages(case, part, gm=gm), name)
        values = dict(cards.editable(case, part)) | {"name": case.work.name, "effect": case.work.effect}
        return Blank(title, inputs, values, (game.campaign.id, project, part, name), edits=True)


async def edit(call: Call, project: int, part: Part, typed: Typed) -> Card:
    async with call.write() as game:
        case, gm = await _to_edit(game, project, part)
        work, before = case.work, cards.editable(case, part)
        after = forms.read(type(before), typed, before.dump(), gm=gm)
        events = []
        if part == "spec":
            old_words = Wording(name=work.name, effect=work.effect)
            words = forms.read(Wording, typed, old_words.dump())
            after = case.system.complete(replace(case.view(), spec=after, name=words.name))
            work.name, work.effect, work.spec = words.name, words.effect, after.dump()
            events = forms.describe_changes(old_words, words, case.audience)
        elif isinstance(after, cards.Terms):
            work.rolls, work.days, work.gold = after.rolls, after.days, after.gold
            if case.rolls != "blind" and any(modifier.secret for modifier in work.modifiers):
                raise Refusal("A secret modifier needs blind rolls. Set it to 0 with /gm modifier first.")
        else:
            work.state = after.dump()
        events += forms.describe_changes(before, after, case.audience)
        if events and work.phase in UNDER_TALKS:
            _renegotiate(case, part, typed, spec_changed=part == "spec" and after != before)
        if events and work.phase is Phase.DRAFT and game.owns(case.character):
            notices.update_waiting(case)
            game.save(work)
        elif events:
            notices.update_waiting(case)
            game.record("Edited", events, case.character, work, quietly=forms.all_secret(events))
        card = await cards.draw(case, events if work.phase is not Phase.DRAFT else ())
    return await card.quoted()


def _renegotiate(case: Case, part: Part, typed: Typed, *, spec_changed: bool) -> None:
    """Neither side is held to terms that the other changed."""
    work, inputs = case.work, case.system.spec.inputs()
    if spec_changed and not case.game.rules_over(case.character):
        work.state = None  # work that was handed over is only good for the design that it was done on
    if part != "spec" or all(name in inputs and inputs[name].gm for name in typed):
        return
    if not case.game.rules_over(case.character):
        work.phase, work.altered, work.waived = Phase.DRAFT, False, ()
    elif work.phase is not Phase.DRAFT:
        work.altered = bool(case.character.owner) and not case.game.owns(case.character)


async def _to_edit(game: Game, project: int, part: Part) -> tuple[Case, bool]:
    case = await find.project(game, project)
    if part != "spec" or case.work.phase not in UNDER_TALKS:
        game.require_gm(case.character)
    if case.work.phase not in OPEN:
        raise Refusal(f"{case.work.name} has ended. /gm undo can reopen it.")
    return case, game.rules_over(case.character)


async def _next_form(game: Game, start: Start) -> Blank:
    system = find.system(game, start.system)
    who = await find.character(game, start.character) if start.character else None
    if not who or system.key not in who.sheets:
        return sheets.first_form(system, start.ids(game), named=bool(who))
    await turns.require_room(Case(game, who, system))
    values, _ = await _prefill(game, system, start)
    spec = system.spec.model_validate({name: values[name] for name in values if name in system.spec.model_fields})
    inputs = [*Wording.inputs().values(), *forms.essentials(spec)]
    return Blank(f"A new spell for {who.name}", inputs, values | dict(spec), start.ids(game))


async def _prefill(game: Game, system: AnySystem, start: Start) -> tuple[Values, str]:
    """The values to start from, and the name of the spell that is built on."""
    values: Values = {"name": start.name, "effect": ""}
    parent = None
    if listed := await books.named(game, SPELL_LIST, start.name, system.key):
        values = listed.values | {"name": listed.name, "effect": listed.effect}
    if start.parent:
        book = await spells(game, start.character, system.key)
        parent = next((spell for spell in book if _checksum(spell) == start.parent), None)
        if not parent:
            raise Refusal("The spell to build on has left the spellbook. Use /research start again.")
        values |= system.derive(system.spec.model_validate(parent.values))
        values |= {"name": values["name"] or f"{parent.name[: NAME_LENGTH - 3]} II", "effect": parent.effect}
    return values, parent.name if parent else ""


async def _create(case: Case, start: Start, typed: Typed) -> Case:
    game, system = case.game, case.system
    if case.character.retired:
        raise Refusal(f"{case.character.name} is retired. /character use brings a character back.")
    await turns.require_room(case)
    words = forms.read(Wording, typed)
    shown, _ = await _prefill(game, system, start)
    values, parent = await _prefill(game, system, replace(start, name=words.name))
    # A name typed into the form may be on the spell list. Its values stand wherever the form was left alone.
    untouched = system.spec.model_validate({name: shown[name] for name in shown if name in system.spec.model_fields})
    inputs = system.spec.inputs()
    typed = {n: text for n, text in typed.items() if n in inputs and text != inputs[n].write(getattr(untouched, n))}
    spec = forms.read(system.spec, typed, {name: values[name] for name in values if name in system.spec.model_fields})
    spec = system.complete(replace(case.view(), spec=spec, name=words.name))
    case.project = game.add(
        Project(
            id=game.new_id(),
            character=case.character.id,
            system=system.key,
            name=words.name,
            effect=words.effect or values["effect"],
            parent=parent,
            spec=spec.dump(),
            since=game.caller.now,
        )
    )
    game.record("Drafted", [note("The draft was begun.", Audience.PLAYER)], case.character, case.project, undo="never")
    return case


def _checksum(spell: Known) -> int:
    return crc32(key(spell.name).encode()) % 2**28 + 1
