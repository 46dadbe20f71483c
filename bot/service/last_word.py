"""A GM's direct changes: modifiers, grants, lifting a consequence, moving a character."""

from zlib import crc32

from bot.service import accrual, cards, find, forms, history, limits, notices, sheets, turns
from bot.service.call import Call
from bot.service.cards import Card
from bot.service.case import Case
from bot.service.forms import Typed
from bot.service.game import Game, note
from bot.service.records import OPEN, Character
from bot.service.sheets import SheetCard
from rules.core import NAME_LENGTH, REQUIRED, Audience, Inputs, Mark, Modifier, Refusal, field, key, quoted


class NewModifier(Inputs):
    name: str = field(REQUIRED, "The modifier's name", length=NAME_LENGTH)
    value: int = field(0, "The modifier", low=-100, high=100)
    secret: bool = field(False, "Secret")


class Grant(Inputs):
    days: int = field(0, "Days", low=-limits.DAYS, high=limits.DAYS, unit="days")
    gold: int = field(0, "Gold", low=-limits.GOLD, high=limits.GOLD, unit="gp")
    reason: str = field("", "The reason", length=100)


async def modifier(call: Call, ref: find.Ref, typed: Typed) -> Card:
    """Set a named modifier on a project, or with a value of 0 remove it."""
    async with call.write(gm=True) as game:
        case, new = await find.project(game, ref), Modifier(**forms.read(NewModifier, typed).dump())
        game.require_gm(case.character)
        work = case.work
        old = next((one for one in work.modifiers if key(one.name) == key(new.name)), None)
        kept = tuple(one for one in work.modifiers if one is not old)
        if work.phase not in OPEN:
            raise Refusal(f"{work.name} has ended, so a modifier would change nothing.")
        if not new.value and not old:
            raise Refusal(f"There is no modifier called {quoted(new.name)} to remove. /gm edit shows them.")
        if new.value and len(kept) >= limits.MODIFIERS:
            raise Refusal(f"A project takes {limits.MODIFIERS} modifiers. Remove one by setting it to 0.")
        if new.value and new.secret and case.rolls != "blind":
            raise Refusal(
                "A secret modifier needs blind rolls, or the dice would give it away. Make this project's rolls blind "
                "under “Secrecy and tallies” in /gm edit, or the whole campaign's in /gm setup."
            )
        work.modifiers = (*kept, new) if new.value else kept
        events = []
        if old and (not new.value or old.secret != new.secret):
            events.append(note(f"Modifier removed: {old.name}.", Audience.GM if old.secret else case.audience))
        if new.value:
            text = f"Modifier: {new.name} {new.value:+} to {case.system.modifier_unit}."
            events.append(note(text, Audience.GM if new.secret else case.audience))
        game.record("Modifier", events, case.character, work, quietly=forms.all_secret(events))
        card = await cards.draw(case, events)
    return await card.quoted()


async def grant(call: Call, ref: find.Ref, typed: Typed) -> str:
    """Give or take days and gold: one character's, or with no `ref` every player character's."""
    async with call.write(gm=True) as game:
        given = forms.read(Grant, typed)
        _require_kept(game, given)
        if ref:
            everyone = [await find.character(game, ref)]
        else:
            everyone = [one for one in await find.all_characters(game) if one.owner and not one.retired]
        own = [one for one in everyone if not game.rules_over(one)]
        everyone = [one for one in everyone if game.rules_over(one)]
        if own and not everyone:
            game.require_gm(own[0])
        if not everyone:
            raise Refusal("There are no player characters yet. Players make them with /research start.")
        sums = " and ".join(history.sums(given.days, given.gold))
        for character in everyone:
            await accrual.catch_up(game, character)
            character.days += given.days
            character.gold += given.gold
            game.record("Grant", [note(f"{sums}: {given.reason or 'from a GM'}")], character)
        who = everyone[0].name if ref else f"each player character ({len(everyone)})"
        return f"{sums} for {who}." + " Your own are left for another GM." * bool(own)


async def lift(call: Call, ref: find.Ref, mark_ref: str | None) -> SheetCard:
    async with call.write(gm=True) as game:
        character = await find.character(game, ref)
        game.require_gm(character)
        found = [
            (case, mark)
            for case, mark in marks(game, character)
            if not mark_ref or mark_ref == mark_id(mark) or key(mark_ref) in key(mark.text)
        ]
        if len({mark for _, mark in found}) != 1:
            problem = "several such consequences" if found else "no such consequence"
            raise Refusal(f"{character.name} has {problem}. Pick one from the list in `consequence`.")
        case, mark = found[0]
        sheet = case.view().sheet
        at = sheet.marks.index(mark)
        case.set_sheet(sheet.model_copy(update={"marks": sheet.marks[:at] + sheet.marks[at + 1 :]}))
        opening = [note(f"Lifted: {mark.text}")]
        events = await turns.take(case, "Lifted", lambda turn: case.system.lifted(turn, mark), events=opening)
        await sheets.refresh_projects(case)
        return await sheets.draw(game, character, case.system.key, events)


async def transfer(call: Call, ref: find.Ref, player: int | None) -> SheetCard:
    """Give a character to another player, or with none make it an NPC."""
    async with call.write(gm=True) as game:
        character = await find.character(game, ref)
        game.require_gm(character)
        character.owner, character.chosen = player, 0
        # Who plays whom stays out of the entry, so that erasing a user has no history to rewrite.
        events = [note("Given to another player." if player else "Now an NPC.")]
        game.record("Changed hands", events, character, undo="never")
        notices.tell_player(game, character, "A GM has given you a character.")
        return await sheets.draw(game, character, events=events)


def marks(game: Game, character: Character) -> list[tuple[Case, Mark]]:
    cases = [
        Case(game, character, game.systems[name]) for name in character.sheets if character.sheets[name].get("marks")
    ]
    return [(case, mark) for case in cases for mark in case.view().sheet.marks]


def mark_id(mark: Mark) -> str:
    return f"#{crc32(mark.text.encode())}"


def _require_kept(game: Game, given: Grant) -> None:
    if not (given.days or given.gold):
        raise Refusal("Say how much: set `days`, `gold` or both. A negative number takes them away.")
    if given.days and game.settings.time == "free":
        raise Refusal("Time is free in this campaign, so there are no days to grant. Change Pace in /gm setup.")
    if given.gold and game.settings.gold == "tallied":
        raise Refusal("Gold is only tallied in this campaign, so there is no purse. Change Pace in /gm setup.")
