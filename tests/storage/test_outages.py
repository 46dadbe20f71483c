"""A full disk or an unreachable database gives a clear answer, and does no damage."""

import resource
from contextlib import asynccontextmanager
from itertools import count

import pytest

from bot.store import backup, campaigns
from bot.store.database import Database, StorageError, Unconfirmed
from rules.core import Refusal
from tests.conftest import POSTGRES
from tests.storage import load

only_sqlite = pytest.mark.skipif(bool(POSTGRES), reason="fills a SQLite file")
only_postgres = pytest.mark.skipif(not POSTGRES, reason="needs TEST_POSTGRES_URL")


async def administer(statement):
    server = Database(POSTGRES)
    async with server.write() as link:
        await link.connection.exec_driver_sql(statement)
    await server.close()


async def cut_connections(database):
    await administer(
        f"SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = '{database.url.database}'"
    )


@asynccontextmanager
async def out_of_reach(database):
    if database.file:
        await database.close()
        moved = database.file.rename(database.file.with_suffix(".moved"))
        database.file.mkdir()
        yield
        database.file.rmdir()
        moved.rename(database.file)
    else:
        await administer(f"ALTER DATABASE {database.url.database} ALLOW_CONNECTIONS false")
        await cut_connections(database)
        yield
        await administer(f"ALTER DATABASE {database.url.database} ALLOW_CONNECTIONS true")


@pytest.fixture
async def playing(table):
    await table.setup("cauldron")
    await table.ann.begin("cauldron")
    table.bot.service.dice = load.LowDice()
    table.expect_faults = True
    return table


def assert_told_plainly(table, answer):
    assert answer.private
    assert "The bot's database is full or out of reach" in answer
    assert "Nothing was saved" in answer
    assert table.faults
    assert all("StorageError" in fault for fault in table.faults)
    table.faults.clear()


async def test_an_outage_is_explained_and_play_goes_on_after_it(playing):
    before = await playing.stored()
    async with out_of_reach(playing.bot.service.database):
        assert_told_plainly(playing, await playing.ann.slash("research roll"))
        assert_told_plainly(playing, await playing.ann.slash("research status"))
    assert await playing.stored() == before
    assert "Stir" in await playing.ann.slash("research roll")
    assert len((await playing.stored())["journal"]) == len(before["journal"]) + 1


@only_sqlite
async def test_a_full_database_is_explained_and_play_goes_on_once_there_is_room(playing):
    database = playing.bot.service.database
    playing.bot.service.dice = playing.dice
    async with database.write() as link:
        await link.connection.exec_driver_sql("PRAGMA max_page_count = 1")  # that is, no more pages than it has
    for _ in range(100):
        before = await playing.stored()
        playing.dice.script(2, 2)
        if (answer := await playing.ann.slash("research roll")).private:
            break
    assert "database or disk is full" in playing.faults[0]
    assert_told_plainly(playing, answer)
    assert await playing.stored() == before

    async with database.write() as link:
        await link.connection.exec_driver_sql("PRAGMA max_page_count = 1000000")
    assert "Stir" in await playing.ann.slash("research roll")


async def roll_past_the_limit(database, pipe, seats):
    service, answered, refused = load.service_on(database), {}, 0
    unlimited = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, unlimited[1]))
    for interaction in count(load.FIRST_ROLL):
        try:
            answered[interaction] = await load.roll(service, seats, interaction)
        except StorageError:
            if (refused := refused + 1) == 5:
                break
    resource.setrlimit(resource.RLIMIT_FSIZE, unlimited)
    answered[interaction] = await load.roll(service, seats, interaction)
    pipe.send(answered)


@only_sqlite
async def test_a_disk_that_fills_during_a_commit_keeps_just_what_was_answered(database, database_url):
    seats = await load.seat_players(database, 2)
    await database.close()
    with load.another_process(roll_past_the_limit, database_url, seats) as (_, pipe):
        answered = pipe.recv()
    assert len(answered) > 1
    assert await load.audit(database) == answered


async def back_up_past_the_limit(database, pipe, target):
    resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
    with pytest.raises(StorageError) as failure:
        await backup.back_up(database, target)
    pipe.send(str(failure.value))


async def test_a_backup_that_runs_out_of_room_leaves_no_file(database, database_url, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    with load.another_process(back_up_past_the_limit, database_url, folder / "copy.db") as (_, pipe):
        assert "disk" in pipe.recv()
    assert not list(folder.iterdir())


@only_postgres
@pytest.mark.parametrize("then", ["statement", "commit", "refusal"])
async def test_a_connection_lost_in_a_transaction_says_whether_it_may_have_counted(database, then):
    async def write():
        async with database.write() as link:
            await link.run(campaigns.ADD, guild_id=1, doc="{}")
            await cut_connections(database)
            if then == "statement":
                await link.run(campaigns.ADD, guild_id=2, doc="{}")
            if then == "refusal":
                raise Refusal("No.")

    expected = {"statement": StorageError, "commit": Unconfirmed, "refusal": Refusal}[then]
    with pytest.raises(expected) as failure:
        await write()
    assert failure.type is expected
    assert not (await load.rows(database))["campaigns"]
