"""SIGKILL at random moments under load. TEST_KILLS says how many times."""

import asyncio
import os
import signal
import time
from contextlib import suppress
from itertools import chain, count
from random import Random

from bot.service import posts
from bot.store.schema import migrate
from tests.storage import load

KILLS = int(os.environ.get("TEST_KILLS", "5"))


async def play_until_killed(database, pipe, seats, repeats, first, sending):
    await migrate(database)
    service, caller = load.service_on(database), seats[0].caller
    interactions = chain(repeats, count(first))

    async def player():
        for interaction in interactions:
            pipe.send(("asked", interaction, None))
            pipe.send(("answered", interaction, await load.roll(service, seats, interaction)))

    async def courier():
        while sending:
            await load.take_posts(database, caller.guild, caller.now, lambda post: pipe.send(("sent", post, None)))

    await asyncio.gather(*(task() for task in (player, courier) * 4))


def kill_repeatedly(database_url, seats):
    """Returns the steps answered for each interaction, those cut off, and the posts sent."""
    answered, cut_off, unanswered, sent = {}, set(), set(), []
    for life in range(1, KILLS + 1):
        # What got no answer is tried again. The last life sends nothing, so that posts are left waiting.
        arguments = seats, sorted(unanswered), life * load.FIRST_ROLL, life < KILLS
        with load.another_process(play_until_killed, database_url, *arguments) as (process, pipe):
            reports = [pipe.recv()]
            while reports[-1][0] != "answered":
                reports.append(pipe.recv())
            time.sleep(Random().uniform(0, 0.2))
            process.kill()
            process.join()
            assert process.exitcode == -signal.SIGKILL
            with suppress(EOFError):
                while True:
                    reports.append(pipe.recv())
        for what, number, steps in reports:
            if what == "asked":
                unanswered.add(number)
            elif what == "sent":
                sent.append(number)
            else:
                unanswered.remove(number)
                if steps:
                    assert number not in answered
                    answered[number] = steps
        cut_off |= unanswered
    return answered, cut_off, sent


async def test_a_killed_process_loses_no_roll_and_no_mishap(table, database_url):
    database, now = table.bot.service.database, int(table.env.now().timestamp())
    seats = await load.seat_players(database, 3, guild=table.guild.id, channel=table.channel.id, now=now)
    await database.close()  # with no connection left open, each start has to recover from the last crash

    answered, cut_off, sent = await asyncio.to_thread(kill_repeatedly, database_url, seats)

    stored = await load.audit(database)
    assert cut_off
    assert answered.items() <= stored.items()
    assert stored.keys() - answered.keys() <= cut_off
    outbox = (await load.rows(database))["outbox"]
    assert {row.id for row in outbox if row.status == "sent"} <= set(sent)
    waiting = [row for row in outbox if row.status != "sent" and load.is_mishap(row)]

    table.env.settle_timeout = 100
    await table.restart()
    await table.env.advance_time(posts.LEASE + 1)
    assert len(table.mishaps()) == len(waiting)
    assert {row.status for row in (await load.rows(database))["outbox"]} == {"sent"}
    print(
        f"{KILLS} kills: {len(answered)} answered, {len(cut_off)} cut off, {len(stored)} stored, "
        f"{sum(map(load.is_mishap, outbox))} mishaps, {len(waiting)} of them announced after the last restart"
    )
