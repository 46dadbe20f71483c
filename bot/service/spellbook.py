"""Known spells: reading, entering and teaching them."""

from dataclasses import dataclass, replace

from bot.service import books, find, forms, limits, notices, requests, sheets
from bot.service.call import Call
from bot.service.case import Case
from bot.service.forms import Blank, Typed, Wording
from bot.service.game import Game, note
from bot.service.records import SPELL_LIST, Character, Known
from bot.store import records
from rules.core import Audience, Facts, Refusal, quoted


@dataclass(frozen=True)
class Book:
    ids: tuple[int, int]
    character: str
    spells: list[Known]


@dataclass(frozen=True)
class Page:
    spell: Known
    system: str
    facts: Facts


async def book(call: Call, ref: find.Ref) -> Book:
    async with call.read() as game:
        character = await find.character(game, ref)
        rows = await game.rows(records.SPELLBOOK, character=character.id)
        return Book((game.campaign.id, character.id), character.name, [Known.model_validate_json(r.doc) for r in rows])


async def page(call: Call, ref: find.Ref, name: str) -> Page:
    async with call.read() as game:
        character = await find.character(game, ref)
        spell = await _known(game, character, name)
        system = game.systems[spell.system]
        spec = system.spec.model_validate(spell.values)
        return Page(spell, system.title, forms.shown_values(spec, game.reader(character)) + system.spell_facts(spec))


async def add_form(call: Call, ref: find.Ref, system: str | None, name: str | None) -> Blank:
    name = forms.read(Wording, {"name": name}).name if name else ""
    async with call.read() as game:
        case = await find.sheet(game, ref, system)
        listed = await books.named(game, SPELL_LIST, name, case.system.key) or Known.model_construct(name=name)
        spec = case.system.spec.model_validate(listed.values)
        inputs = [*Wording.inputs().values(), *forms.essentials(spec)]
        values = dict(spec) | {"name": listed.name, "effect": listed.effect}
        return Blank(
            "A spell already known", inputs, values, (game.campaign.id, case.character.id, case.system.key, name)
        )


async def add(call: Call, character: int, system: str, typed: Typed) -> str:
    async with call.write() as game:
        case, words = await find.sheet(game, character, system), forms.read(Wording, typed)
        listed = await books.named(game, SPELL_LIST, words.name, system)
        spec = forms.read(case.system.spec, typed, listed.values if listed else None)
        spell = Known(**words.dump(), values=spec.dump(), system=system, origin="Known from before")
        remarks = case.system.known_notices(replace(case.view().concealed(), spec=spec, name=spell.name))
        return " ".join([await _enter(case, spell, " ".join(remarks), sheets.needs_a_gm(case)), *remarks])


async def teach(call: Call, ref: find.Ref, name: str, student_ref: str) -> str:
    async with call.write() as game:
        teacher = await find.character(game, ref)
        spell = await _known(game, teacher, name)
        student, system = await find.character(game, student_ref, anyones=True), game.systems[spell.system]
        if student.retired or spell.system not in student.sheets:
            raise Refusal(f"{student.name} cannot learn it, having retired or having no sheet for {system.title}.")
        case = Case(game, student, system)
        view = replace(case.view().concealed(), spec=system.spec.model_validate(spell.values), name=spell.name)
        if objections := system.teaching_objections(view):
            raise Refusal("\n".join([*objections, "A GM can still enter it with /spellbook add."]))
        origin = spell.origin.split(";")[0]
        teller = "its inventor" if origin.endswith(f" by {teacher.name}") else teacher.name
        taught = spell.model_copy(update={"origin": f"{origin}; taught by {teller}"})
        asks = game.settings.sheets == "approved" and not game.rules_over(student)
        answer = await _enter(case, taught, f"Taught by {teacher.name}.", asks)
        if not asks:
            notices.tell_player(game, student, "You have been taught a spell.")
        return answer


async def remove(call: Call, ref: find.Ref, name: str) -> str:
    async with call.write() as game:
        character = await find.character(game, ref)
        spell = await _known(game, character, name)
        if sheets.needs_a_gm(Case(game, character, game.systems[spell.system])):
            game.require_gm(character)
        await books.swap(game, character.id, remove=[spell], add=[])
        text = f"{spell.name} has left {character.name}'s spellbook."
        game.record("Forgot a spell", [note(text)], character, forgot=(spell,))
        return f"{text} A GM can put it back with /gm undo."


async def _enter(case: Case, spell: Known, remark: str, asks: bool) -> str:
    game, character = case.game, case.character
    if await books.named(game, character.id, spell.name, spell.system):
        raise Refusal(f"{character.name} already knows {spell.name}. See /spellbook show.")
    if (await game.rows(records.COUNT_SPELLS, character=character.id, system=spell.system))[0].number >= limits.SPELLS:
        raise Refusal(f"A spellbook holds {limits.SPELLS:,} spells. Use /spellbook remove first.")
    if asks:
        requests.file(
            game, character, "spell", f"Learn {spell.name}. {remark}".strip(), spell.system, spell.model_dump()
        )
        return f"{spell.name} will join {character.name}'s spellbook once a GM agrees."
    text = f"{spell.name} is now in {character.name}'s spellbook."
    game.record(
        "Learned a spell", [note(text, Audience.PLAYER)], character, **await books.learn(game, character, [spell])
    )
    return text


async def _known(game: Game, character: Character, name: str) -> Known:
    if spell := await books.named(game, character.id, name):
        return spell
    raise Refusal(f"{character.name} knows no spell called {quoted(name)}. /spellbook show lists them.")
