import pytest


@pytest.fixture
async def brewing(table):
    """Ann has a project under way, in which a day's work is `GOOD` or a `MISHAP`."""
    await table.setup("cauldron")
    table.card = await table.ann.begin("cauldron", "Soup", spec={"stirs": 9})
    return table
