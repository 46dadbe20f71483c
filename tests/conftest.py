import logging
import os
from contextlib import asynccontextmanager
from uuid import uuid4

import pytest

from tests.table import Table

# With this set to a server's URL, each test gets a new PostgreSQL database there in place of a SQLite file.
POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@asynccontextmanager
async def postgres_database():
    import asyncpg

    name = f"test_{uuid4().hex}"
    admin = await asyncpg.connect(POSTGRES)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{POSTGRES.rsplit('/', 1)[0]}/{name}"
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()


@pytest.fixture
async def database_url(tmp_path):
    if POSTGRES:
        async with postgres_database() as url:
            yield url
    else:
        yield f"sqlite:///{tmp_path / 'test.db'}"


@pytest.fixture
def faults():
    """Errors that the bot logged and answered. A test that expects some takes them out of the list."""
    found = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: found.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield found
    logging.getLogger().removeHandler(handler)
    assert not found, "\n".join(found)


@pytest.fixture
def unopened(database_url, faults):
    return Table(database_url, faults)


@pytest.fixture
def simcord_bot(unopened):
    return unopened.new_bot()


@pytest.fixture
async def table(unopened, simcord_env):
    """The real bot in a new server, with a GM and two players, before /gm setup."""
    simcord_env.settle_timeout = 9  # under the outbox's first retry, which would otherwise be waited for
    yield await unopened.open(simcord_env)
    await unopened.bot.service.database.close()
