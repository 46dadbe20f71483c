"""`spellwright backup` and `spellwright restore`."""

import argparse
import asyncio
from collections.abc import Awaitable, Callable

from bot.cli.host import read_settings, storage_failures
from bot.store import backup as backups
from bot.store.database import Database


def backup(options: argparse.Namespace) -> None:
    with storage_failures("back up"):
        database = asyncio.run(_with_database(lambda database: backups.back_up(database, options.file)))
    print(f"Backed up {database} to {options.file}")


def restore(options: argparse.Namespace) -> None:
    with storage_failures("restore"):
        database = asyncio.run(_with_database(lambda database: backups.restore(options.file, database)))
    print(f"Restored {options.file} into {database}")


async def _with_database(work: Callable[[Database], Awaitable[None]]) -> Database:
    async with Database(read_settings().database_url.get_secret_value()) as database:
        await work(database)
    return database
