import pytest

from tests.storage import load


@pytest.fixture
def simcord_bot(unopened):
    return unopened.new_bot(shard_count=2)


async def test_each_client_announces_for_its_own_shards_and_leaves_the_rest_alone(table, database):
    env, channels = table.env, {}
    for shard in (0, 1):
        guild = env.create_guild(f"On shard {shard}", shard_id=shard)
        channel = channels[guild.id] = guild.create_text_channel("general")
        seats = await load.seat_players(database, 1, guild=guild.id, channel=channel.id, now=0)
        await load.roll_at_once(
            database, seats, range((1 + shard) * load.FIRST_ROLL, (1 + shard) * load.FIRST_ROLL + 30)
        )
    queued = [row.guild_id for row in (await load.rows(database))["outbox"] if load.is_mishap(row)]
    first, second = map(queued.count, channels)

    for shard, announced in ((0, [first, 0]), (1, [first, second]), (0, [first, second])):
        await table.bot.service.database.close()
        await env.restart_bot(table.new_bot(shard_count=2, shard_ids=[shard]))
        await env.settle()
        assert [len(table.mishaps(channel)) for channel in channels.values()] == announced
        stored = await load.rows(database)
        assert all(row.attempts == (row.status == "sent") for row in stored["outbox"])
        assert [row.removed_at for row in stored["campaigns"]] == [None, None]
