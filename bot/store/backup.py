"""Backups. Each is a SQLite file, whichever database it came from, and restores into either."""

import shutil
from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from bot.store.database import Database, StorageError
from bot.store.schema import copy_sqlite, migrate, stored_format
from bot.store.tables import campaigns, journal, metadata, outbox


class _Opened(Database):
    def __init__(self, file: Path) -> None:
        super().__init__(f"sqlite:///{file}")

    aclose = Database.close


async def back_up(database: Database, target: Path) -> None:
    await _require_data(database)
    if target.exists():  # noqa: ASYNC240
        raise StorageError(f"{target} already exists. Choose a new name, so that no backup is overwritten.")
    if not target.parent.is_dir():
        raise StorageError(f"the folder {target.parent} does not exist.")
    if database.file:
        await copy_sqlite(database, target)
        return
    with TemporaryDirectory(dir=target.parent) as folder:
        async with aclosing(_Opened(Path(folder, "copy.db"))) as copy:
            await _copy_rows(database, copy)
            await copy_sqlite(copy, target)


async def restore(source: Path, database: Database) -> None:
    """Fill an empty database from a backup, which is left as it is even if its format is older."""
    if not source.is_file():  # noqa: ASYNC240
        raise StorageError(f"there is no file {source}.")
    if Path(f"{source}-wal").exists():  # noqa: ASYNC240
        raise StorageError(f"{source} is in use, or was not closed. Make a copy of it with `spellwright backup`.")
    with TemporaryDirectory() as folder:
        async with aclosing(_Opened(Path(shutil.copyfile(source, Path(folder, "backup.db"))))) as backup:
            await _require_data(backup, str(source))
            await migrate(backup)
            await _copy_rows(backup, database)


async def _require_data(database: Database, name: str = "") -> None:
    if not database.file or database.file.exists():
        async with database.read() as link:
            if await link.connection.run_sync(stored_format):
                return
    raise StorageError(f"{name or database} holds no Spellwright data.")


async def _copy_rows(source: Database, target: Database) -> None:
    await migrate(target)
    async with source.snapshot() as reading, target.write() as writing:
        if await reading.connection.run_sync(stored_format) != await writing.connection.run_sync(stored_format):
            raise StorageError("the database is in another release's format. Back it up with that release.")
        if await writing.first(select(campaigns.c.id).limit(1)):
            raise StorageError(f"{target} already holds campaigns. Restore into a new, empty database.")
        for table in metadata.sorted_tables:
            async for rows in (await reading.connection.stream(select(table))).mappings().partitions(2000):
                await writing.each(table.insert(), [dict(row) for row in rows])
        if not target.file:
            for table in (campaigns, journal, outbox):
                await writing.run(
                    select(func.setval(func.pg_get_serial_sequence(table.name, "id"), func.max(table.c.id)))
                )
