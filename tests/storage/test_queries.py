"""PostgreSQL is strict about a parameter's type and size, where SQLite takes anything."""

from sqlalchemy import Executable, Insert, Update
from sqlalchemy.sql import visitors

from bot.store import campaigns, journal, mentions, outbox, records

SNOWFLAKE = 2**63 - 1
VALUES = dict.fromkeys(("typed", "system", "rolls", "mention"), "it's 100%_\\")
VALUES |= {"gm": False, "others": True, "reader": 2, "size": 10, "skip": 0}


async def test_every_query_runs_with_the_largest_ids(database):
    queries = {
        f"{module.__name__}.{name}": query
        for module in (campaigns, journal, outbox, records)
        for name, query in vars(module).items()
        if name.isupper() and isinstance(query, Executable) and not isinstance(query, Insert)
    }
    queries |= {f"mentions.REMOVE[{index}]": query for index, query in enumerate(mentions.REMOVE)}
    assert len(queries) > 50
    failures = {}
    for name, query in queries.items():
        wanted = {one.key for one in visitors.iterate(query) if getattr(one, "required", False)}
        values = {key: VALUES.get(key, SNOWFLAKE) for key in wanted}
        if isinstance(query, Update) and "SAVE" in name.replace("SETTLE", "SAVE"):
            values["doc"] = "{}"  # these set whichever columns they are given
        try:
            async with database.write() as link:
                await link.run(query, **values)
        except Exception as error:
            failures[name] = error
    assert not failures
