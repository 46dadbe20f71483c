"""Backups. Each is a SQLite file, whichever database it came from, and restores into either."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Table, column, func, select, table

from bot.store.database import Database, StorageError
from bot.store.link import Link
from bot.store.schema import copy_sqlite, migrate, stored_format
from bot.store.tables import campaigns, journal, metadata, outbox

_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


async def back_up(database: Database, target: Path) -> None:
    if not await _format(database):
        raise StorageError(f"{database} holds no Spellwright data.")
    if target.exists():  # noqa: ASYNC240
        raise StorageError(f"{target} already exists. Choose a new name, so that no backup is overwritten.")
    if not target.parent.is_dir():
        raise StorageError(f"the folder {target.parent} does not exist.")
    if database.file:
        await copy_sqlite(database, target)
        return
    with TemporaryDirectory(dir=target.parent) as folder:
        async with _open(Path(folder, "copy.db")) as copy:
            await _copy_rows(database, copy)
            await copy_sqlite(copy, target)


async def restore(source: Path, database: Database) -> None:
    """Fill an empty database from a backup, which is left as it is even if its format is older."""
    if not source.is_file():  # noqa: ASYNC240
        raise StorageError(f"there is no file {source}.")
    if Path(f"{source}-wal").exists():  # noqa: ASYNC240
        raise StorageError(f"{source} is in use, or was not closed. Make a copy of it with `spellwright backup`.")
    if await _format(database):
        async with database.read() as link:
            if await link.first(select(campaigns.c.id).limit(1)):
                raise StorageError(f"{database} already holds campaigns. Restore into a new, empty database.")
    with TemporaryDirectory() as folder:
        async with _open(shutil.copyfile(source, Path(folder, "backup.db"))) as backup:
            if not await _format(backup):
                raise StorageError(f"{source} holds no Spellwright data.")
            await migrate(backup)
            await _copy_rows(backup, database)


def _open(file: Path) -> Database:
    return Database(URL.create("sqlite", database=str(file)))


async def _format(database: Database) -> str | None:
    if database.file and not database.file.exists():
        return None  # connecting would create it
    async with database.read() as link:
        return await link.connection.run_sync(stored_format)


async def _copy_rows(source: Database, target: Database) -> None:
    await migrate(target)
    async with source.snapshot() as reading, target.write() as writing:
        if await reading.connection.run_sync(stored_format) != await writing.connection.run_sync(stored_format):
            raise StorageError("the database is in another release's format. Back it up with that release.")
        for one in metadata.sorted_tables:
            async for rows in (await reading.connection.stream(select(one))).mappings().partitions(2000):
                await writing.each(one.insert(), [dict(row) for row in rows])
        for one in (campaigns, journal, outbox):
            if last := await _last_id(reading, one):
                await _count_on_from(writing, one, last)


async def _last_id(link: Link, of: Table) -> int | None:
    """The last number given out. Its row may be deleted, but old buttons still carry it."""
    if link.connection.dialect.name == "postgresql":
        query = select(func.pg_sequence_last_value(func.pg_get_serial_sequence(of.name, "id")))
    elif of.dialect_options["sqlite"]["autoincrement"]:
        query = select(_SQLITE_COUNTERS.c.seq).where(_SQLITE_COUNTERS.c.name == of.name)
    else:
        query = select(func.max(of.c.id))
    last: int | None = await link.connection.scalar(query)
    return last


async def _count_on_from(link: Link, of: Table, last: int) -> None:
    if link.connection.dialect.name == "postgresql":
        await link.run(select(func.setval(func.pg_get_serial_sequence(of.name, "id"), last)))
    elif of.dialect_options["sqlite"]["autoincrement"]:
        await link.run(_SQLITE_COUNTERS.delete().where(_SQLITE_COUNTERS.c.name == of.name))
        await link.run(_SQLITE_COUNTERS.insert(), name=of.name, seq=last)
