import pytest

from bot.store.database import Database
from bot.store.schema import migrate


@pytest.fixture
async def database(database_url):
    """An empty database in this release's format."""
    database = Database(database_url)
    await migrate(database)
    yield database
    await database.close()
