"""Every command, autocomplete, button and form: on a new database, and in the largest campaign of a large one."""

import json
from collections import defaultdict
from statistics import median

from benchmarks import baseline, large
from benchmarks.rig import forget, markdown, middle, rig
from rules.systems import installed
from tests.tour import ask, everything, tour

ROUNDS = 15
TARGET = 1.25


async def visit(table, stopwatch, number, timings):
    await tour(table, number)
    for _ in range(3):
        await table.ann.slash("baseline")
    for one in stopwatch.take():
        timings[one.name].append(one)
    for command in ("research roll", "research log", "research status"):
        table.dice.script(*[5] * 3 * (command == "research roll"))
        await ask(table.ann, command)
        timings[f"/{command}, longest project"] += stopwatch.take()
    await ask(table.bob, "privacy export", everywhere=True)
    timings["/privacy export, everywhere"] += stopwatch.take()


def size(timings):
    return median(len(json.dumps(one.answer)) for one in timings)


async def report():
    on_new, on_large = defaultdict(list), defaultdict(list)
    async with rig(baseline.command) as table, baseline.database(table.folder):
        new = table.bot.service.database
        async with new, await large.fill(table) as big:
            extent = large.describe(big)
            for number in range(ROUNDS + 1):
                large.use(table, new)
                fresh = await table.another_server()
                await fresh.setup(",".join(installed()))
                await large.endless(fresh, 0)
                forget(table)
                # The first round only warms the caches and starts the workers.
                await visit(fresh, table.stopwatch, number, on_new if number else defaultdict(list))
                large.use(table, big)
                forget(table)
                await visit(table, table.stopwatch, number, on_large if number else defaultdict(list))
            assert on_new.keys() >= everything(table.bot)
    rows = []
    for name, timings in on_new.items():
        small, great = middle(timings), middle(on_large[name])
        calls = max(len(one.calls) for one in timings + on_large[name])
        rows.append((name, calls, size(on_large[name]) / size(timings), small, great, great / small))
    rows.sort(key=lambda row: -row[-1])
    within = sum(row[-1] <= TARGET for row in rows)
    return f"{extent}. {within} of {len(rows)} are within {TARGET} times.\n\n" + markdown(
        ("what", "most calls", "answer's size, ratio", "new, ms", "large, ms", "ratio"),
        *((name, calls, *(f"{figure:.2f}" for figure in figures)) for name, calls, *figures in rows),
    )
