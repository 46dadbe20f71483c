"""One connection, which runs the statements of the query modules."""

from collections import namedtuple
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import aiosqlite
from sqlalchemy import Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

type Row = Any  # with an attribute for each column


class Link:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection

    async def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        result = await self.connection.execute(statement, values)
        return result.all() if result.returns_rows else []

    async def first(self, statement: Executable, /, **values: Any) -> Row | None:
        rows = await self.all(statement, **values)
        return rows[0] if rows else None

    async def run(self, statement: Executable, /, **values: Any) -> None:
        await self.all(statement, **values)

    async def each(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            await self.connection.execute(statement, rows)

    async def stream(self, statement: Executable, /, **values: Any) -> AsyncIterator[Row]:
        """A long result, fetched in small parts so that other work gets its turn."""
        async for rows in (await self.connection.stream(statement, values)).partitions(100):
            for row in rows:
                yield row

    async def commit(self) -> None:
        await self.connection.commit()

    async def rollback(self) -> None:
        await self.connection.rollback()


class SqliteLink(Link):
    """Hands the SQL that SQLAlchemy compiles straight to aiosqlite.

    That is one trip to aiosqlite's thread for each statement. SQLAlchemy's own cursor makes four,
    which would be a third of a roll's time.
    """

    def __init__(self, connection: AsyncConnection, driver: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self._driver = driver

    async def all(self, statement: Executable, /, **values: Any) -> Sequence[Row]:
        sql, constants, row = _compile(statement, *values)
        return list(map(row, await self._driver.execute_fetchall(sql, constants | values)))

    async def each(self, statement: Executable, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            sql, constants, _ = _compile(statement, *rows[0])
            await self._driver.executemany(sql, [constants | dict(values) for values in rows])

    async def stream(self, statement: Executable, /, **values: Any) -> AsyncIterator[Row]:
        sql, constants, row = _compile(statement, *values)
        async with self._driver.execute(sql, constants | values) as cursor:
            async for found in cursor:
                yield row(found)

    async def commit(self) -> None:
        await self._driver.commit()

    async def rollback(self) -> None:
        await self._driver.rollback()


class _Compiled(NamedTuple):
    sql: str
    constants: dict[str, Any]
    row: Callable[[Any], Row]


@lru_cache(maxsize=512)
def _compile(statement: Any, *names: str) -> _Compiled:
    """`names` decide which columns an insert or update sets."""
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=names)
    constants = {name: bound.value for bound, name in compiled.bind_names.items() if not bound.required}
    row = namedtuple("row", statement.exported_columns.keys())  # type: ignore[misc]
    return _Compiled(str(compiled), constants, row._make)
