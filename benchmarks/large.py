"""A database of 10,000 servers and a million journal entries, one of them the table's."""

import sqlite3
from contextlib import closing
from itertools import batched

from benchmarks.rig import forget
from bot.cogs.courier import Courier
from bot.service import limits
from bot.store.database import Database
from bot.store.schema import migrate
from bot.store.tables import metadata
from rules.systems import installed
from tests.tour import ask

SERVERS, ENTRIES, PLAYERS, LONGEST = 10_000, 1_000_000, 60, 5_000
LONG_PROJECT = "The Long Work"


def use(table, database):
    table.bot.service.database, table.bot.courier = database, Courier(table.bot, database)


async def fill(table):
    """Returns the database, which the bot is left using. Everything in it was played, or is a copy of play."""
    await migrate(database := Database(f"sqlite:///{table.folder}/large.db"))
    use(table, database)
    model = await table.another_server()
    await seat(model, 6)
    await endless(model, ENTRIES // SERVERS - _count(database, "journal") - 7)  # 7 begin the project
    _copy(database.file, SERVERS - 2)
    await seat(table, PLAYERS - 1)
    await endless(table, LONGEST)
    forget(table)
    return database


async def seat(table, players):
    """A campaign of every system, in which each player has a project under way."""
    systems = list(installed())
    await table.setup(",".join(systems))
    for number in range(players):
        system, player = systems[number % len(systems)], table.join(f"Player {number}")
        await player.begin(system, f"Spell {number}")
        await ask(player, "pray" if system == "priest" else "research roll")


async def endless(table, entries):
    """Ann's project, in which every roll is a plain failure."""
    await table.ann.begin("gurps", LONG_PROJECT)
    await ask(table.gm, "gm modifier", project=LONG_PROJECT, name="A hard one", value=-3)
    await ask(table.gm, "gm grant", character="Ann", days=min(36_500, 7 * entries + 7000))
    await ask(table.ann, "research roll", steps=2)
    for batch in batched(range(entries), limits.BATCH, strict=False):
        table.dice.script(*[5] * 3 * len(batch))
        await ask(table.ann, "research roll", steps=len(batch))


def _copy(file, copies):
    """Copies campaign 1 to other servers. Their entries are interleaved, as years of play would leave them."""
    changed = {"campaign_id": "n", "guild_id": "n", "place_id": "n"}
    changed |= {name: f"{name} + n" for name in ("founder_id", "owner_id", "actor_id", "user_id")}
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        connection.executemany("INSERT INTO copies VALUES (?)", [(n + 2,) for n in range(copies)])
        for one in metadata.sorted_tables:
            values = {name: changed.get(name, name) for name in one.columns.keys()}  # noqa: SIM118
            if list(one.primary_key.columns.keys()) == ["id"]:
                values["id"] = "n" if one.name == "campaigns" else "NULL"
            connection.execute(
                f"INSERT INTO {one.name} ({', '.join(values)}) SELECT {', '.join(values.values())} "
                f"FROM {one.name} CROSS JOIN copies"
            )
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _count(database, name):
    with closing(sqlite3.connect(database.file)) as connection:
        return connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0]


def describe(database):
    servers, entries = _count(database, "campaigns"), _count(database, "journal")
    return f"{servers:,} servers, {entries:,} journal entries, {database.file.stat().st_size / 2**20:,.0f} MB"
