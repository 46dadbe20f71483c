"""Exporting and importing a whole campaign."""

import re
from dataclasses import replace
from itertools import batched
from typing import Any

from bot.service import housekeeping, limits, notices, setup, workers
from bot.service.archive_file import Unpacked, pack, unpack
from bot.service.archive_format import JOURNAL_COLUMNS, POST_COLUMNS
from bot.service.call import Call
from bot.service.game import Caller, Game
from bot.service.records import Values
from bot.store import campaigns, journal, outbox, records
from bot.store.database import Conflict, Database
from bot.store.tables import metadata
from rules.core import Refusal, key

# An import is written in small transactions, so that other servers' rolls get their turn between them.
_ROWS_AT_A_TIME = 25
_TAKEN = "A campaign is already played there. Set `place` to a channel or category that has none of its own."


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
    return f"{'-'.join(re.findall('[a-z0-9]+', key(game.campaign.name))) or 'campaign'}.{ending}", content


async def load(call: Call, content: bytes, place: int | None) -> None:
    """Make a new campaign from an export, played at `place` or else as the server's default."""
    setup.require_manager(call)
    database, caller = call.service.database, call.caller
    place = place or caller.guild
    async with database.read() as link:
        if any(row.place_id == place for row in await link.all(campaigns.PLACES, guild=caller.guild)):
            raise Refusal(_TAKEN)
    unpacked = await workers.slow.run(unpack, content, dict(call.service.systems), caller)
    # Until it has a place nobody can reach it. If the process dies first, housekeeping clears it after a day.
    removed_at = caller.now - (limits.KEEP_DAYS - 1) * notices.DAY
    async with database.write() as link:
        row = await link.first(campaigns.ADD, guild_id=caller.guild, removed_at=removed_at, **unpacked.campaign)
    assert row
    await _fill(database, row.id, unpacked)
    try:
        await _open(database, row.id, caller, place)
    except Refusal:
        await housekeeping.purge(database, caller.guild, row.id)
        raise
    call.saved, call.caller = True, replace(caller, campaign=row.id)


async def _fill(database: Database, campaign: int, unpacked: Unpacked) -> None:
    for name, rows in unpacked.tables.items():
        add = metadata.tables[name].insert()
        for some in batched(rows, _ROWS_AT_A_TIME, strict=False):
            async with database.write() as link:
                await link.each(add, [one | {"campaign_id": campaign} for one in some])


async def _open(database: Database, campaign: int, caller: Caller, place: int) -> None:
    try:
        async with database.write() as link:
            await link.run(campaigns.LOCK_NUMBERED, guild=caller.guild, campaign=campaign)
            await setup.bind_new(link, caller.guild, place, campaign)
            await link.run(campaigns.MARK_PRESENT, guild=caller.guild)
    except Conflict:
        raise Refusal(_TAKEN) from None


async def _require_no_stake(game: Game) -> None:
    mere_player = game.settings.approval == "another_gm" and not game.caller.manages
    if mere_player and await game.rows(records.CHARACTERS_OF, user=game.caller.user):
        raise Refusal("An export holds your own characters' secrets, so here it takes Manage Server. Ask another GM.")


async def _rows(game: Game, statement: Any, *columns: str) -> list[Values]:
    return [
        {name: getattr(row, name) for name in (*columns, "doc")}
        async for row in game.link.stream(statement, campaign=game.campaign.id)
    ]
