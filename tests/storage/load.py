"""Load on the service layer, from this process or from others, and an audit of what it left."""

import asyncio
import multiprocessing
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from random import Random
from typing import NamedTuple

from sqlalchemy import select

from bot.service import drafts, last_word, play, posts, proposals, setup
from bot.service.call import Call, Service
from bot.service.drafts import Start
from bot.service.game import Caller
from bot.service.records import Character, Entry, Post, Project
from bot.store import tables
from bot.store.database import Database
from rules.core import Refusal
from tests import toy

FIRST_ROLL = 10**6  # interactions below this set the scene
DAYS, GOLD = 36_500, 1_000_000

# A fork of a server that has done the imports starts at once.
processes = multiprocessing.get_context("forkserver")
processes.set_forkserver_preload([__name__])
_setting_up = count(1)


class LowDice:
    """The cauldron never comes right, so a project takes any number of stirs. One in three is a mishap."""

    random = Random()

    def face(self, sides):
        return self.random.randint(1, 3)


class Seat(NamedTuple):
    caller: Caller
    project: int

    def call(self, service, interaction):
        return Call(service, replace(self.caller, interaction=interaction))


def service_on(database):
    return Service(database, {toy.SYSTEM.key: toy.SYSTEM}, LowDice())


async def seat_players(database, players, *, guild=2**62, channel=2**61, now=1000):
    """A new campaign with purses, in which each player has an approved project, DAYS and GOLD."""
    service, gm = service_on(database), Caller(guild, 1, channel, 0, now, manages=True)

    def call(caller=gm):
        return Call(service, replace(caller, interaction=next(_setting_up)))

    await setup.create(call(), "cauldron", "Load", [guild], {})
    async with call().write() as game:
        game.campaign.settings = game.settings.model_copy(update={"gold": "purse"})
    seats = []
    for user in range(2, 2 + players):
        player = replace(gm, user=user, manages=False)
        ready = await drafts.submit(call(player), Start(system="cauldron"), {"character_name": f"Witch {user}"})
        start = Start(int(ready.options[0][1][1]), "cauldron")
        draft = await drafts.submit(call(player), start, {"name": f"Brew {user}", "effect": "It bubbles."})
        sent = await proposals.send(call(player), *draft.ids[1:], 0)
        await proposals.rule(call(), *sent.ids[1:], 0, "approve", {})
        seats.append(Seat(player, sent.ids[1]))
    await last_word.grant(call(), None, {"days": DAYS, "gold": GOLD})
    return seats


def batch(interaction):
    return 1 + interaction % 3


async def roll(service, seats, interaction):
    """The number of steps that the answer shows, or None if this interaction had been seen before."""
    seat = seats[interaction % len(seats)]
    try:
        card = await play.command(seat.call(service, interaction), seat.project, "roll", play.Order(batch(interaction)))
    except Refusal as refusal:
        if "already done" not in str(refusal):
            raise
        return None
    return sum(event.kind == "time" for event in card.events)


async def roll_at_once(database, seats, interactions):
    service = service_on(database)
    steps = await asyncio.gather(*(roll(service, seats, one) for one in interactions))
    return [(one, made) for one, made in zip(interactions, steps, strict=True) if made]


async def take_posts(database, guild, now, send):
    while parcel := await posts.claim(database, guild, now):
        send(parcel.id)
        await posts.delivered(database, parcel)


@contextmanager
def another_process(work, database_url, *arguments):
    """Run `await work(database, pipe, *arguments)` there. Gives the process and this end of the pipe."""
    ours, theirs = processes.Pipe()
    process = processes.Process(target=_run, args=(work, database_url, theirs, *arguments))
    process.start()
    theirs.close()
    try:
        yield process, ours
    finally:
        process.kill()
        process.join()
        ours.close()


def _run(work, database_url, *arguments):
    async def main():
        async with Database(database_url) as database:
            await work(database, *arguments)

    asyncio.run(main())


async def rows(database):
    async with database.snapshot() as link:
        if database.file:
            assert (await link.connection.exec_driver_sql("PRAGMA integrity_check")).scalar() == "ok"
        return {
            name: await link.all(select(table).order_by(*table.primary_key))
            for name, table in tables.metadata.tables.items()
        }


async def audit(database):
    """Check that the journal, balances, projects and outbox agree. Returns the steps stored for each interaction."""
    stored = await rows(database)
    ledger, spent, batches = defaultdict(Counter), defaultdict(Counter), defaultdict(list)
    for row in stored["journal"]:
        ledger[row.campaign_id, row.character_id].update(days=row.days, gold=row.gold)
        if row.interaction_id >= FIRST_ROLL:
            entry, so_far = Entry.model_validate_json(row.doc), spent[row.campaign_id, row.project_id]
            assert entry.project.before["days"] == so_far["days"], "each step starts where the last one ended"
            so_far.update(days=-row.days, gold=-row.gold)
            assert row.part == len(batches[row.interaction_id])
            batches[row.interaction_id].append(any(event.kind == "mishap" for event in entry.events))
    for row in stored["characters"]:
        character, sums = Character.model_validate_json(row.doc), ledger[row.campaign_id, row.id]
        assert (character.days, character.gold) == (sums["days"], sums["gold"])
    for row in stored["projects"]:
        project, sums = Project.model_validate_json(row.doc), spent[row.campaign_id, row.id]
        assert (project.days, project.gold) == (sums["days"], sums["gold"])
        assert ledger[row.campaign_id, row.character_id] == Counter(days=DAYS - project.days, gold=GOLD - project.gold)
    for interaction, mishaps in batches.items():
        assert mishaps[-1] or len(mishaps) == batch(interaction), "a batch is stored whole"
    queued = [row.interaction_id for row in stored["outbox"] if is_mishap(row)]
    assert sorted(queued) == sorted(one for one, mishaps in batches.items() if mishaps[-1])
    return {interaction: len(steps) for interaction, steps in batches.items()}


def is_mishap(row):
    return Post.model_validate_json(row.doc).kind == "mishap"
