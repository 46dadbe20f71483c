"""The resident memory of a new process, at rest and over 100,000 commands."""

import asyncio
import gc
import multiprocessing
import os
import subprocess
import sys

from benchmarks import large
from benchmarks.rig import forget, markdown, rig
from bot.service import workers
from tests.tour import ask

COMMANDS, SAMPLES = 100_000, 5


def report():
    """In a process of its own, which no other part has made larger."""
    return subprocess.check_output([sys.executable, "-c", f"import {__name__} as m; m.main()"], text=True)


def resident(*processes):
    return f"{sum(int(subprocess.check_output(['ps', '-o', 'rss=', '-p', str(one)])) for one in processes) / 1024:.0f}"


async def four_commands(table):
    table.dice.script(5, 5, 5)
    card = await ask(table.ann, "research roll")
    table.dice.script(5, 5, 5)
    await card.click(next(iter(card.buttons)))
    await table.bob.suggestions("research log", "project")
    await ask(table.bob, "research log", project=large.LONG_PROJECT)
    forget(table)


async def measure():
    async with rig() as table:
        rows = [("when", "MB"), ("started", resident(os.getpid()))]
        await table.setup("GURPS")
        await large.endless(table, 0)
        await table.settings(time="free")
        await ask(table.ann, "research odds")
        helpers = resident(*(one.pid for one in multiprocessing.active_children()))
        for sample in range(1, SAMPLES + 1):
            for _ in range(COMMANDS // SAMPLES // 4):
                await four_commands(table)
            rows.append((f"after {sample * COMMANDS // SAMPLES:,} commands", resident(os.getpid())))
    idle = f"the two workers besides, until idle for {workers.IDLE_SECONDS // 60} minutes"
    return markdown(*rows, (idle, helpers))


def main():
    gc.freeze()  # as `spellwright` does
    print(asyncio.run(measure()))
