import asyncio
from dataclasses import replace
from itertools import count

import pytest

from bot.service import housekeeping
from bot.store import backup
from bot.store.database import Database, StorageError
from bot.store.schema import migrate
from tests.storage import load

ROLLS = range(load.FIRST_ROLL, load.FIRST_ROLL + 20)


@pytest.fixture
async def other(tmp_path):
    """A SQLite database that does not exist yet. On a PostgreSQL run, copies to and from it cross databases."""
    database = Database(f"sqlite:///{tmp_path}/other/other.db")
    yield database
    await database.close()


async def keep_rolling(database, pipe, seats):
    service = load.service_on(database)
    for interaction in count(load.FIRST_ROLL):
        await load.roll(service, seats, interaction)
        pipe.send(interaction)


async def test_a_backup_taken_during_play_is_one_whole_moment(database, database_url, tmp_path):
    seats = await load.seat_players(database, 3)
    with load.another_process(keep_rolling, database_url, seats) as (writer, pipe):
        for number in range(4):
            answered = await asyncio.to_thread(pipe.recv)
            while pipe.poll():
                answered = pipe.recv()
            await backup.back_up(database, file := tmp_path / f"{number}.db")
            copy = Database(f"sqlite:///{file}")
            assert answered in await load.audit(copy)
            await copy.close()
        assert writer.is_alive()


@pytest.mark.parametrize("direction", ["from SQLite", "to SQLite"])
async def test_a_restored_backup_is_exact_and_play_goes_on(database, other, tmp_path, direction):
    old, new = (other, database) if direction == "from SQLite" else (database, other)
    await migrate(old)
    seats = await load.seat_players(old, 2)
    answers = await load.roll_at_once(old, seats, ROLLS[:10])
    (deleted,) = await load.seat_players(old, 1, guild=5)
    gm = deleted._replace(caller=replace(deleted.caller, manages=True))
    await housekeeping.delete(gm.call(load.service_on(old), 0), "Load")

    (folder := tmp_path / "what? 100%41").mkdir()
    await backup.back_up(old, folder / "backup.db")
    await backup.restore(folder / "backup.db", new)
    assert [file.name for file in folder.iterdir()] == ["backup.db"]
    assert await load.rows(new) == await load.rows(old)

    answers += await load.roll_at_once(new, seats, ROLLS)
    assert len(answers) == len(ROLLS)
    assert await load.audit(new) == dict(answers)
    await load.seat_players(new, 1, guild=5)
    # The deleted campaign's buttons, which carry its number, must not find the new one.
    assert [row.id for row in (await load.rows(new))["campaigns"]] == [1, 3]


async def test_a_backup_overwrites_nothing_and_needs_data(database, other, tmp_path):
    (file := tmp_path / "backup.db").write_text("precious")
    with pytest.raises(StorageError, match="already exists"):
        await backup.back_up(database, file)
    assert file.read_text() == "precious"
    with pytest.raises(StorageError, match="does not exist"):
        await backup.back_up(database, tmp_path / "nowhere/backup.db")
    with pytest.raises(StorageError, match="holds no Spellwright data"):
        await backup.back_up(other, tmp_path / "new.db")
    assert not other.file.exists()


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda file: file.unlink(), "there is no file"),
        (lambda file: file.write_bytes(b""), "holds no Spellwright data"),
        (lambda file: file.write_text("Dear diary. " * 100), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:-5000]), "malformed"),
        (lambda file: file.with_name("backup.db-wal").touch(), "in use"),
    ],
)
async def test_a_bad_backup_restores_nothing(database, other, tmp_path, spoil, problem):
    await migrate(other)
    await load.roll_at_once(other, await load.seat_players(other, 1), ROLLS)
    await backup.back_up(other, file := tmp_path / "backup.db")
    spoil(file)
    with pytest.raises(StorageError, match=problem):
        await backup.restore(file, database)
    assert not any((await load.rows(database)).values())
