"""Bringing a database up to this release's format."""

import asyncio
import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from bot.store.database import PATIENCE, Database, StorageError
from bot.store.link import Link

log = logging.getLogger(__name__)

SCRIPTS = "migrations:."
_MIGRATION_LOCK = 0x5BE11


async def migrate(database: Database) -> None:
    """Run the migrations that are due, all or none. A SQLite file is copied first."""
    config = Config()
    config.set_main_option("script_location", SCRIPTS)
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    if database.file:
        database.file.parent.mkdir(parents=True, exist_ok=True)
    async with Database(database.url) as apart, apart.write() as link:
        # Several processes may start together. The first takes the lock and migrates, and the rest find it done.
        if database.file:
            await _use_wal(link)
            # SQLite alters a table by dropping the old one, which would cascade to every row that refers to it.
            await link.connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
            await link.connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await link.connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        found = await link.connection.run_sync(stored_format)
        if found == known[0]:
            return
        if found and found not in known:
            raise StorageError(
                f"its data is in format {found}, from a newer Spellwright; this one reads up to format {known[0]}. "
                "Upgrade Spellwright, or restore an older backup. Nothing was changed."
            )
        if found and database.file:
            copy = database.file.with_name(f"{database.file.name}.format-{found}.bak")
            await copy_sqlite(apart, copy)
            log.info("Saved a copy of the database as %s before upgrading it", copy)
        await link.connection.run_sync(_upgrade, config)
        if database.file and (await link.connection.exec_driver_sql("PRAGMA foreign_key_check")).first():
            raise StorageError("the upgrade would leave rows with no campaign. Nothing was changed.")


def stored_format(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


async def copy_sqlite(database: Database, target: Path) -> None:
    """One moment of a live SQLite database. The target appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    try:
        async with database.read() as link:
            await link.connection.exec_driver_sql("VACUUM INTO ?", (str(partial),))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


async def _use_wal(link: Link) -> None:
    """The file keeps this mode. Switching to it is the one write for which SQLite does not wait its turn."""
    for tries_left in reversed(range(10 * PATIENCE)):
        try:
            await link.connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            return
        except OperationalError as error:
            if not tries_left or "locked" not in str(error.orig):
                raise
            await asyncio.sleep(0.1)


def _upgrade(connection: Connection, config: Config) -> None:
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
