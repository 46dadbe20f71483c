"""A whole roll in each system, turn about with the baseline."""

from statistics import median
from time import perf_counter

from benchmarks import baseline
from benchmarks.rig import forget, markdown, middle, rig
from bot.service import workers
from rules.systems import installed
from tests.tour import ask, tap

ROUNDS = 200


async def undo(table, player):
    await tap(await ask(table.gm, "gm undo", character=player.actor.name), "undo")


async def ready_to_roll(table, system):
    """A player and a command, with a project whose next step is its main check, if a command can make that."""
    player, command = table.join(system), "pray" if system == "priest" else "research roll"
    await player.begin(system, f"Spell of {system}")
    while "needing" not in await ask(player, command) and system != "risk":
        pass
    await undo(table, player)
    return player, command


async def measure(table, player, command):
    timings, bare = [], []
    for _ in range(ROUNDS):
        await player.slash("baseline")
        await ask(player, command)
        timings.append(table.stopwatch.take())
        began = perf_counter()
        await baseline.transaction()
        bare.append(1000 * (perf_counter() - began))
        await undo(table, player)
        forget(table)
    handler, roll = (middle(pair[index] for pair in timings) for index in (-2, -1))
    return f"{roll:.2f}", f"{handler:.2f}", f"{roll / handler:.2f}", f"{median(bare):.2f}", f"{roll / median(bare):.2f}"


async def cold_quote(table):
    draft = await table.ann.draft("keld")
    workers.quick.stop()
    await draft.fill("Edit…", rank=3)
    return table.stopwatch.take()[-1].ms


async def report():
    rows = [("system", "roll, ms", "baseline handler, ms", "ratio", "its transaction alone, ms", "ratio")]
    async with rig(baseline.command) as table, baseline.database(table.folder):
        await table.setup(",".join(installed()))
        for system in installed():
            rows.append((system, *await measure(table, *await ready_to_roll(table, system))))  # noqa: PERF401
        cold = await cold_quote(table)
    return f"{markdown(*rows)}\n\nA `keld` draft's card, when the odds worker must start first: {cold:.0f} ms."
