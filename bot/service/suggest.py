"""Autocomplete. Each list holds only what its reader may see."""

from bot.service import find, last_word, setup
from bot.service.call import Call, NotSetUp
from bot.service.records import OPEN, SPELL_LIST, Known
from bot.store import records
from rules.core import key

type Suggestions = list[tuple[str, str]]  # what is shown, and what is sent


async def projects(call: Call, typed: str, *, gm: bool = False, others: bool = False) -> Suggestions:
    async with call.read(gm=gm) as game:
        return [
            (
                f"{case.work.name} ({case.character.name}{'' if case.work.phase in OPEN else ', ended'})",
                f"#{case.work.id}",
            )
            for case in await find.projects_like(game, typed, others=others)
        ]


async def characters(call: Call, typed: str, *, gm: bool = False, others: bool = False) -> Suggestions:
    async with call.read(gm=gm) as game:
        return [(one.name, f"#{one.id}") for one in await find.characters_like(game, typed, others=others)]


async def spells(call: Call, typed: str, character: find.Ref = None, *, known: bool = False) -> Suggestions:
    """From the campaign's list, or with `known` from a character's spellbook."""
    async with call.read() as game:
        book = (await find.character(game, character)).id if known else SPELL_LIST
        rows = await game.rows(records.SPELLS_LIKE, character=book, typed=find.search_key(typed))
    return [(name, name) for name in dict.fromkeys(Known.model_validate_json(row.doc).name for row in rows)]


async def systems(call: Call, typed: str, *, gm: bool = False, everything: bool = False) -> Suggestions:
    installed = call.service.systems
    try:
        async with call.read(gm=gm) as game:
            names = [*game.campaign.systems, *(installed if everything else ())]
    except NotSetUp:
        names = list(installed) if everything else []
    return _matching([(installed[name].title, name) for name in dict.fromkeys(names)], typed)


async def games(call: Call, typed: str) -> Suggestions:
    await setup.exists(call)
    return _matching([(name, name) for name in setup.games(call.service.systems)], typed)


async def marks(call: Call, typed: str, character: find.Ref) -> Suggestions:
    async with call.read(gm=True) as game:
        found = await find.character(game, character)
        game.require_gm(found)
        return _matching([(mark.text, last_word.mark_id(mark)) for _, mark in last_word.marks(game, found)], typed)


def _matching(options: Suggestions, typed: str) -> Suggestions:
    return [(shown, sent) for shown, sent in dict.fromkeys(options) if key(typed) in key(shown + sent)]
