"""What a player does with a character."""

from bot.service import find, forms, notices, play, requests, sheets
from bot.service.call import Call
from bot.service.case import Case
from bot.service.forms import Blank, Naming, Typed
from bot.service.game import note
from bot.service.sheets import SheetCard
from bot.service.stale import require_current_sheet
from rules.core import Audience, Refusal


async def create_form(call: Call, system: str | None, *, npc: bool, caster: bool = True) -> Blank:
    async with call.read(gm=npc) as game:
        if not caster:
            ids = (game.campaign.id, "", int(npc))
            return Blank("A character who only helps", list(Naming.inputs().values()), {}, ids)
        chosen = find.system(game, system)
        return sheets.first_form(chosen, (game.campaign.id, chosen.key, int(npc)), named=False)


async def create(call: Call, system: str, typed: Typed, *, npc: bool) -> SheetCard:
    async with call.write(gm=npc) as game:
        character = await sheets.create_sheet(game, find.system(game, system) if system else None, typed, npc=npc)
        coming = "Propose a spell with /research start." if system else "Offer help with /research assist."
        return await sheets.draw(game, character, notice=coming)


async def show(call: Call, ref: find.Ref, system: str | None = None, *, gm: bool = False) -> SheetCard:
    async with call.read(gm=gm) as game:
        character = await find.character(game, ref)
        if gm:
            game.require_gm(character)
        return await sheets.draw(game, character, system)


async def edit_form(call: Call, ref: find.Ref, system: str | None, name: str = "") -> Blank:
    async with call.read() as game:
        case = await find.sheet(game, ref, system)
        title, inputs = forms.page_with(sheets.pages(case), name)
        values = dict(case.view().sheet) | {"character_name": case.character.name}
        return Blank(title, inputs, values, (game.campaign.id, case.character.id, case.system.key, name), edits=True)


async def edit(call: Call, character: int, system: str, typed: Typed) -> SheetCard:
    async with call.write() as game:
        return await _edit(await find.sheet(game, character, system), typed)


async def level_up(call: Call, ref: find.Ref, system: str | None, revision: int | None = None) -> SheetCard:
    async with call.write() as game:
        case = await find.sheet(game, ref, system)
        if revision is not None:
            await require_current_sheet(case, revision)
        if not (name := case.system.level_input):
            raise Refusal(f"{case.system.title} has no levels. Raise a skill with /character edit.")
        return await _edit(case, {name: getattr(case.view().sheet, name) + 1})


async def use(call: Call, ref: find.Ref) -> SheetCard:
    """Make a character the caller's default, and bring it back if it had retired."""
    async with call.write() as game:
        character = await find.character(game, ref)
        if not (game.owns(character) or character.retired):
            raise Refusal(f"{character.name} is not yours. A GM acts for others by naming them in each command.")
        if game.owns(character):
            character.chosen = max(game.caller.now, *(one.chosen + 1 for one in await find.my_characters(game)))
        if character.retired:
            character.retired = False
            notices.update_character(game, character)
            game.record("Returned", [note("Back from retirement.")], character)
        game.save(character, quietly=True)
        return await sheets.draw(
            game, character, notice="Your commands now mean this character." * game.owns(character)
        )


async def retire(call: Call, ref: find.Ref) -> SheetCard:
    async with call.write() as game:
        character = await find.character(game, ref)
        if character.retired:
            raise Refusal(f"{character.name} has already retired. /character use brings a character back.")
        if projects := await find.open_projects(game, character):
            raise Refusal(f"{projects[0].name} is still open. Finish it, or use /research abandon, first.")
        if character.waiting and not game.rules_over(character):
            raise Refusal(f"A GM has something to settle for {character.name} first. See /character show.")
        character.retired, character.requests = True, ()
        notices.update_character(game, character)
        game.record("Retired", [note("Retired.")], character)
        return await sheets.draw(game, character, notice="Retired. /character use brings a character back.")


async def sheet_move(
    call: Call, character: int, revision: int, system: str, name: str, typed: Typed | None
) -> SheetCard | Blank:
    """Make a move that needs no project, or with nothing typed ask for its inputs."""
    move = next(move for move in call.service.systems[system].moves if move.name == name and move.on_sheet)
    asking = move.inputs and typed is None
    async with (call.read if asking else call.write)(gm=move.gm) as game:
        case = await find.sheet(game, character, system)
        if move.gm:
            game.require_gm(case.character)
        await require_current_sheet(case, revision if move in case.moves(on_sheet=True) else -1)
        if asking:
            return play.blank_for(case, move, (game.campaign.id, character, revision, system, name))
        events = await play.make(case, move, typed or {})
        await sheets.refresh_projects(case)
        return await sheets.draw(game, case.character, system, events)


async def nudge(call: Call, ref: int) -> str:
    async with call.write() as game:
        return notices.nudge(game, await find.character(game, ref), None)


async def _edit(case: Case, typed: Typed) -> SheetCard:
    game, character = case.game, case.character
    events = await sheets.rename(game, character, typed)
    notice = ""
    if sheets.needs_a_gm(case):
        if events:
            game.record("Renamed", events, character)
        before = case.view().sheet
        after = forms.read(case.system.sheet, typed, before.dump())
        if changes := forms.describe_changes(before, after, Audience.PLAYER):
            values = {name: value for name, value in after.dump().items() if name in typed}
            events += requests.file(
                game, character, "sheet", "; ".join(e.text for e in changes), case.system.key, values
            )
            notice = "Research relies on this sheet, so a GM must agree. You will be mentioned when they answer."
    else:
        events = await sheets.change(case, typed, events)
    return await sheets.draw(game, character, case.system.key, events, notice if events else "Nothing was changed.")
