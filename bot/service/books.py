"""Reading and writing spellbooks."""

from collections.abc import Sequence

from bot.service.game import Game
from bot.service.records import Character, Known, Values
from bot.store import records
from rules.core import key


async def named(game: Game, character: int, name: str, system: str | None = None) -> Known | None:
    rows = await game.rows(records.SPELLS_NAMED, character=character, typed=key(name[:200].replace("\0", "")))
    found = (Known.model_validate_json(row.doc) for row in rows)
    return next((spell for spell in found if system in (None, spell.system)), None)


async def learn(game: Game, character: Character, spells: Sequence[Known]) -> Values:
    """Write spells in a book. Returns the entry's fields that let undo put back any that they replace."""
    spells = list({key(spell.name): spell for spell in spells}.values())
    replaced = [old for spell in spells if (old := await named(game, character.id, spell.name, spell.system))]
    await swap(game, character.id, remove=replaced, add=spells)
    return {"learned": tuple(spells), "forgot": tuple(replaced)}


async def swap(game: Game, character: int, *, remove: Sequence[Known], add: Sequence[Known]) -> None:
    book = {"campaign": game.campaign.id, "character": character}
    await game.link.each(records.DELETE_SPELL, [book | {"system": s.system, "typed": key(s.name)} for s in remove])
    owner = {"campaign_id": game.campaign.id, "character_id": character}
    await game.link.each(records.ADD_SPELL, [owner | spell.columns() for spell in add])
