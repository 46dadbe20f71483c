"""Connections and transactions, for SQLite and PostgreSQL."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, Self

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, IntegrityError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.link import Link, SqliteLink

PATIENCE = 30  # seconds to wait for another writer
_FAULTS = (DBAPIError, sqlite3.Error, OSError, PoolTimeout)


class StorageError(Exception):
    """The database cannot be used. The message is for whoever hosts the bot."""


class Unconfirmed(StorageError):
    """The connection broke during the commit, which may or may not have happened."""


class Conflict(Exception):
    """A row that must be unique is already there."""


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _driver_url(url)
        self.file = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        self._turn: AbstractAsyncContextManager[Any] = nullcontext()
        if self.file:
            # SQLite has one writer. Queueing for it here is fair and prompt; its own busy loop is neither.
            self._turn = asyncio.Lock()
            self._writer, self._reader = _sqlite(self.url, connections=1), _sqlite(self.url, connections=4)
        else:
            self._writer = self._reader = _postgres(self.url)

    def __str__(self) -> str:
        return str(self.file.resolve()) if self.file else self.url.render_as_string(hide_password=True).split("?")[0]

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Link]:
        """A transaction that commits on leaving. Open it with a statement that writes: that takes the lock."""
        async with self._turn, _connect(self._writer) as link:
            try:
                yield link
            except BaseException:
                with suppress(*_FAULTS):
                    await link.rollback()
                raise
            try:
                await link.commit()
            except _FAULTS as error:
                await link.connection.invalidate()
                if self.file:
                    raise
                raise Unconfirmed(_cause(error)) from error

    def read(self) -> AbstractAsyncContextManager[Link]:
        return _connect(self._reader)

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Link]:
        """Many reads that all see one moment, and hold up no writer."""
        async with self.read() as link:
            if self.file:
                await link.connection.exec_driver_sql("BEGIN")
            else:
                await link.connection.execution_options(isolation_level="REPEATABLE READ")
            yield link

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


@asynccontextmanager
async def _connect(engine: AsyncEngine) -> AsyncIterator[Link]:
    try:
        connection = await engine.connect()
    except Exception as error:  # each driver has its own kinds for a refused login
        raise StorageError(_cause(error)) from error
    try:
        if engine.name == "sqlite":
            driver: Any = (await connection.get_raw_connection()).driver_connection
            yield SqliteLink(connection, driver)
        else:
            yield Link(connection)
    except (IntegrityError, sqlite3.IntegrityError) as error:
        raise Conflict(_cause(error)) from error
    except _FAULTS as error:
        raise StorageError(_cause(error)) from error
    finally:
        with suppress(*_FAULTS):  # a broken connection has nothing left to roll back
            await connection.close()


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)) or type(error).__name__


def _driver_url(text: str | URL) -> URL:
    try:
        url = make_url(text)
    except ArgumentError, ValueError:
        url = URL.create("unknown")
    if url.get_backend_name() in ("postgres", "postgresql"):
        # Hosts hand out libpq's options. asyncpg has another name for one, and negotiates the other itself.
        query = {"ssl" if name == "sslmode" else name: v for name, v in url.query.items() if name != "channel_binding"}
        return url.set(drivername="postgresql+asyncpg", query=query)
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite+aiosqlite")
    raise StorageError("DATABASE_URL must look like sqlite:///spellwright.db or postgres://user:password@host/name.")


def _sqlite(url: URL, connections: int) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=connections,
        max_overflow=0,
        pool_reset_on_return=None,  # closing a connection has already ended its transaction
        hide_parameters=True,
        # With the default, deferred BEGIN, two processes can read the same row and one write is lost.
        connect_args={"isolation_level": "IMMEDIATE", "timeout": PATIENCE},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        cursor = connection.cursor()
        for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def _postgres(url: URL) -> AsyncEngine:
    try:
        return create_async_engine(
            url,
            pool_size=10,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
            connect_args={"timeout": 10, "command_timeout": 10 * PATIENCE},
        )
    except ImportError:
        raise StorageError("PostgreSQL needs the postgres extra: pip install '.[postgres]'") from None
