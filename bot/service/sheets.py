"""Characters and their sheets: the changes themselves, and the card that shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.service import cards, find, forms, limits, notices, turns
from bot.service.case import Case
from bot.service.forms import Blank, Naming, Typed
from bot.service.game import Game, note
from bot.service.records import Character, Phase, Request
from bot.store import records
from rules.core import AnySystem, Audience, Event, Facts, Input, Mark, Move, Refusal, key


@dataclass
class SheetCard:
    ids: tuple[int, int, int]  # campaign, character, revision
    name: str
    owner: int | None
    gm: bool
    retired: bool
    days: int | None
    gold: int | None
    waiting: bool
    requests: Sequence[Request]
    answer_needs_values: bool  # granting the first request takes a GM's numbers
    projects: list[tuple[int, str, Phase]]
    others: list[AnySystem]
    notice: str
    events: list[Event]
    system: AnySystem | None = None
    facts: Facts = field(default_factory=list)
    marks: Sequence[Mark] = ()
    moves: list[Move] = field(default_factory=list)
    pages: dict[str, list[Input]] = field(default_factory=dict)


async def draw(
    game: Game, character: Character, system: str | None = None, events: Sequence[Event] = (), notice: str = ""
) -> SheetCard:
    """A character's card, which only ever goes to its player or a GM, in private."""
    reader = game.reader(character)
    gm = reader is Audience.GM
    shown = (
        find.system(game, system or next(iter(character.sheets)), list(character.sheets)) if character.sheets else None
    )
    card = SheetCard(
        ids=(game.campaign.id, character.id, character.revision),
        name=character.name,
        owner=character.owner,
        gm=gm,
        retired=character.retired,
        days=None if game.settings.time == "free" else character.days,
        gold=character.gold if game.settings.gold == "purse" else None,
        waiting=bool(character.waiting),
        requests=character.requests,
        answer_needs_values=any(gm_inputs(game, one) for one in character.requests[:1]),
        projects=[(one.id, one.name, one.phase) for one in await find.open_projects(game, character)],
        others=[game.systems[name] for name in character.sheets if shown and name != shown.key],
        notice=notice,
        events=cards.visible(events, reader, character.name, ""),
    )
    if shown:
        case = Case(game, character, shown)
        view = case.view() if gm else case.view().concealed()
        card.system, card.marks = shown, view.sheet.marks
        card.facts = forms.shown_values(view.sheet, reader) + shown.sheet_facts(view)
        card.moves = [move for move in case.moves(on_sheet=True) if gm or not move.gm]
        card.pages = pages(case)
    return card


def gm_inputs(game: Game, request: Request) -> list[Input]:
    """What a GM is asked about a helper."""
    helper = game.systems[request.system].helper if request.kind == "helper" else None
    return [one for one in helper.inputs().values() if one.gm] if helper else []


def pages(case: Case) -> dict[str, list[Input]]:
    gm = case.game.rules_over(case.character)
    return forms.pages(case.view().sheet, "Name and statistics", gm=gm, lead=Naming.inputs().values())


def first_form(system: AnySystem, ids: tuple[int | str, ...], *, named: bool) -> Blank:
    sheet = system.sheet()
    inputs = [*([] if named else Naming.inputs().values()), *forms.essentials(sheet)]
    title = f"{'A sheet' if named else 'Your character'} for {system.game}"
    return Blank(title, inputs, dict(sheet), ids)


async def create_sheet(
    game: Game, system: AnySystem | None, typed: Typed, character: Character | None = None, *, npc: bool = False
) -> Character:
    """Make a character, or give an existing one a sheet for another system."""
    character = character or await _new_character(game, forms.read(Naming, typed).character_name, npc=npc)
    if system and system.key in character.sheets:
        return character
    if system:
        sheet = forms.read(system.sheet, typed, gm=game.rules_over(character))
        character.sheets = character.sheets | {system.key: sheet.dump()}
    text = f"A sheet for {system.title} was begun." if system else "The character was made."
    game.record("Created", [note(text)], character, undo="never")
    return character


async def rename(game: Game, character: Character, typed: Typed) -> list[Event]:
    before = Naming(character_name=character.name)
    after = forms.read(Naming, typed, before.dump())
    if key(after.character_name) != key(character.name):
        await _require_unused(game, after.character_name)
    character.name = after.character_name
    return forms.describe_changes(before, after, Audience.PLAYER)


def needs_a_gm(case: Case) -> bool:
    game, character = case.game, case.character
    return game.settings.sheets == "approved" and case.system.key in character.vetted and not game.rules_over(character)


async def change(case: Case, typed: Typed, opening: Sequence[Event] = ()) -> list[Event]:
    """Apply typed values to the sheet, with whatever the system makes of that."""
    game, system, before = case.game, case.system, case.view().sheet
    after = forms.read(system.sheet, typed, before.dump(), gm=game.rules_over(case.character))
    events = [*opening, *forms.describe_changes(before, after, Audience.PLAYER)]
    if not events:
        return []
    case.set_sheet(after)
    quietly = forms.all_secret(events)
    events = await turns.take(
        case, "Edited the sheet", lambda turn: system.edited(turn, before), events=events, quietly=quietly
    )
    await refresh_projects(case, quietly=quietly)
    return events


async def refresh_projects(case: Case, *, quietly: bool = False) -> None:
    """After a change to the sheet, nobody should approve or roll from a card that shows the old one."""
    for project in await find.open_projects(case.game, case.character):
        if project.system == case.system.key and not quietly:
            notices.update_waiting(await find.with_helpers(Case(case.game, case.character, case.system, project)))
            case.game.save(project)


async def _new_character(game: Game, name: str, *, npc: bool) -> Character:
    if npc:
        game.require_gm()
    elif len(await find.my_characters(game)) >= limits.CHARACTERS_EACH:
        raise Refusal(f"A player may have {limits.CHARACTERS_EACH} characters. Ask a GM to take one over as an NPC.")
    if (await game.rows(records.COUNT_CHARACTERS))[0].number >= limits.CHARACTERS:
        raise Refusal(f"A campaign may have {limits.CHARACTERS:,} characters. Start another with /gm setup.")
    await _require_unused(game, name)
    now = game.caller.now
    owner = None if npc else game.caller.user
    return game.add(
        Character(id=game.new_id(), name=name, owner=owner, chosen=now, accrued=game.campaign.whole_days(now))
    )


async def _require_unused(game: Game, name: str) -> None:
    if await game.rows(records.CHARACTER_NAMED, typed=key(name)):
        raise Refusal(f"There is already a character called {name} in this campaign. Choose another name.")
