"""Exporting and importing a whole campaign."""

from dataclasses import replace
from itertools import batched
from typing import Any

from bot.service import setup, workers
from bot.service.archive_file import JOURNAL_COLUMNS, POST_COLUMNS, pack, unpack
from bot.service.call import Call
from bot.service.game import Game
from bot.service.records import Values
from bot.store import campaigns, journal, outbox, records
from bot.store.database import Conflict
from bot.store.tables import metadata
from rules.core import Refusal, key

# An import is written in small transactions, so that other servers' rolls get their turn between them.
_ROWS_AT_A_TIME = 25


async def export(call: Call) -> tuple[str, bytes]:
    """The file's name and its bytes."""
    async with call.service.database.snapshot() as link:
        game = await call.open(link, gm=True)
        await _require_no_stake(game)
        tables = {
            "characters": await _rows(game, records.CHARACTERS),
            "projects": await _rows(game, records.ALL_PROJECTS),
            "spells": await _rows(game, records.ALL_SPELLS, "character_id"),
            "journal": await _rows(game, journal.EVERYTHING, *JOURNAL_COLUMNS),
            "posts": await _rows(game, outbox.EVERYTHING, *POST_COLUMNS),
        }
    ending, content = await workers.slow.run(pack, call.caller.guild, game.campaign.model_dump_json(), tables)
    return f"{key(game.campaign.name).encode('ascii', 'ignore').decode() or 'campaign'}.{ending}", content


async def load(call: Call, content: bytes, place: int | None) -> None:
    """Make a new campaign from an export, played at `place` or else as the server's default."""
    setup.require_manager(call)
    database, caller = call.service.database, call.caller
    place = place or caller.guild
    taken = Refusal(
        "A campaign is already played there. Set `place` to a channel or category that has none of its own."
    )
    async with database.read() as link:
        if any(row.place_id == place for row in await link.all(campaigns.PLACES, guild=caller.guild)):
            raise taken
    unpacked = await workers.slow.run(unpack, content, dict(call.service.systems), caller.guild, caller.channel)
    async with database.write() as link:
        # Until it has a place nobody can reach it, and if the import dies, housekeeping clears it away.
        row = await link.first(campaigns.ADD, guild_id=caller.guild, removed_at=caller.now, doc=unpacked.campaign)
    assert row
    for name, rows in unpacked.tables.items():
        for some in batched(rows, _ROWS_AT_A_TIME, strict=False):
            async with database.write() as link:
                await link.each(metadata.tables[name].insert(), [one | {"campaign_id": row.id} for one in some])
    try:
        async with database.write() as link:
            await link.run(campaigns.LOCK_NUMBERED, guild=caller.guild, campaign=row.id)
            await setup.bind_new(link, caller.guild, place, row.id)
            await link.run(campaigns.MARK_PRESENT, guild=caller.guild)
    except Conflict:
        raise taken from None
    call.saved, call.caller = True, replace(caller, campaign=row.id)


async def _require_no_stake(game: Game) -> None:
    mere_player = game.settings.approval == "another_gm" and not game.caller.manages
    if mere_player and await game.rows(records.CHARACTERS_OF, user=game.caller.user):
        raise Refusal("An export holds your own characters' secrets, so here it takes Manage Server. Ask another GM.")


async def _rows(game: Game, statement: Any, *columns: str) -> list[Values]:
    return [
        {name: getattr(row, name) for name in (*columns, "doc")}
        async for row in game.link.stream(statement, campaign=game.campaign.id)
    ]
