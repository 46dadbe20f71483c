"""Answering under load: 500 commands at once, and one player's rolls while others ask for slow work."""

import asyncio
from dataclasses import replace
from itertools import count
from statistics import quantiles
from time import perf_counter

from benchmarks import large
from benchmarks.rig import forget, markdown, middle, rig
from bot.service import archive, housekeeping, odds
from bot.service.call import Call
from bot.service.game import Caller
from bot.ui.odds import outlook
from tests.tour import ask

CROWD, ROLLS = 500, 300


async def report():
    async with rig() as table:
        await table.setup("GURPS, Sun Keld")
        await large.endless(table, 0)
        return f"{await at_once(table)}\n\n{await beside_slow_work(table)}"


async def at_once(table):
    """SimCord takes one action at a time, so the interactions are collected, and then handed to the bot together."""
    players = [table.join(f"Player {number}") for number in range(CROWD)]
    for player in players:
        await player.begin("gurps", f"Spell {player.id}")
        await ask(player, "research roll", steps=2)
        forget(table)
    tree, held = table.bot.tree, []

    async def hold(interaction):
        held.append(interaction)
        return False

    tree.interaction_check = hold
    for player in players:
        await player.actor.slash(table.channel, "research roll")
    del tree.interaction_check
    began = perf_counter()
    with table.env.time_context():
        await asyncio.gather(*map(tree._call, held))
    await table.env.settle()
    timings = table.stopwatch.take()
    assert all("🎲" in str(one.answer) for one in timings), timings[0].answer
    acknowledged, answered = (max(one.calls[index] for one in timings) - began for index in (0, -1))
    deferred = sum(len(one.calls) > 1 for one in timings)
    return (
        f"{len(timings)} rolls at once: all acknowledged in {acknowledged:.2f} s "
        f"and answered in {answered:.2f} s, {deferred} of them after a deferral."
    )


async def beside_slow_work(table):
    """The slow work is called from here, on the bot's own loop, since SimCord would wait for a command's end."""
    other, numbers = await table.another_server(), count(1)
    await other.setup("GURPS, Sun Keld")
    await large.endless(other, large.LONGEST)
    await other.bob.begin("keld", "Storm", spec={"rank": 6, "energy_level": 3})
    gm = Caller(other.guild.id, other.gm.id, other.channel.id, 0, int(table.env.now().timestamp()), manages=True)

    def call():
        return Call(table.bot.service, replace(gm, interaction=next(numbers)))

    _, exported = await archive.export(call())

    async def chart():
        await outlook(await odds.outlook(call(), "Storm"))

    async def import_and_delete():
        await archive.load(imported := call(), exported, place=1)
        await housekeeping.purge(table.bot.service.database, gm.guild, imported.caller.campaign)

    works = {
        "nothing": lambda: asyncio.sleep(0.1),
        "odds and their chart": chart,
        f"import of {large.LONGEST:,} entries": import_and_delete,
        f"export of {large.LONGEST:,} entries": lambda: archive.export(call()),
    }
    await chart()  # starts the worker
    timings = {name: await _rolls_during(table, work) for name, work in works.items()}
    return markdown(
        ("meanwhile, over and over", "a roll's median, ms", "ratio", "95th percentile, ms"),
        *(
            (name, f"{middle(found):.2f}", f"{middle(found) / middle(timings['nothing']):.2f}", f"{_p95(found):.1f}")
            for name, found in timings.items()
        ),
    )


async def _rolls_during(table, work):
    stop = asyncio.Event()

    async def repeat():
        while not stop.is_set():
            await work()

    await ask(table.gm, "gm grant", character="Ann", days=7 * ROLLS)
    forget(table)
    background = asyncio.create_task(repeat())
    for _ in range(ROLLS):
        await asyncio.sleep(0.01)  # so that the rolls are spread over every stage of the work
        table.dice.script(5, 5, 5)
        await ask(table.ann, "research roll")
    stop.set()
    await background
    return table.stopwatch.take()


def _p95(timings):
    return quantiles([one.ms for one in timings], n=20)[-1]
