"""500 actions at once: none lost, none doubled."""

import asyncio
import sqlite3
from contextlib import ExitStack, closing

import pytest

from bot.service import cards, play
from bot.service.stale import Stale
from bot.store.database import Database
from bot.store.schema import migrate
from tests.storage import load

ACTIONS = range(load.FIRST_ROLL, load.FIRST_ROLL + 500)


@pytest.fixture(params=["one project", "many projects"])
async def seats(request, database):
    if request.param == "one project":
        return await load.seat_players(database, 1)
    return [seat for guild in range(1, 5) for seat in await load.seat_players(database, 5, guild=guild)]


def together(database_url, work, *arguments_for_each):
    """Start processes on one signal, and return what each sends back."""
    start = load.processes.Barrier(len(arguments_for_each), timeout=120)
    with ExitStack() as stack:
        running = [
            stack.enter_context(load.another_process(work, database_url, start, *arguments))
            for arguments in arguments_for_each
        ]
        return [pipe.recv() for _, pipe in running]


async def rolls(database, pipe, start, seats, interactions):
    start.wait()
    pipe.send(await load.roll_at_once(database, seats, interactions))


async def sends(database, pipe, start, now):
    sent = []
    start.wait()
    await asyncio.gather(*(load.take_posts(database, 1, now, sent.append) for _ in range(3)))
    pipe.send(sent)


async def migrates(database, pipe, start):
    start.wait()
    await migrate(database)
    pipe.send(await load.audit(database))


async def test_500_rolls_and_100_repeats_in_one_process(database, seats):
    answers = await load.roll_at_once(database, seats, sorted([*ACTIONS, *ACTIONS[::5]]))
    assert [interaction for interaction, _ in answers] == list(ACTIONS)
    assert await load.audit(database) == dict(answers)


async def test_500_rolls_from_two_processes_which_both_get_100_of_them(database, database_url, seats):
    first, second = together(database_url, rolls, (seats, ACTIONS[:300]), (seats, [*ACTIONS[:100], *ACTIONS[300:]]))
    assert sorted(interaction for interaction, _ in first + second) == list(ACTIONS)
    assert await load.audit(database) == dict(first + second)


async def test_500_taps_on_one_button_make_one_move(database):
    service, (seat,) = load.service_on(database), await load.seat_players(database, 1)
    _, project, revision = (await cards.show(seat.call(service, 0), seat.project)).ids
    taps = (
        play.tap(
            seat.call(service, one), project, revision, "stir", play.Order(load.batch(one)), public=True, filled=False
        )
        for one in ACTIONS
    )
    answers = await asyncio.gather(*taps, return_exceptions=True)
    assert sum(isinstance(answer, Stale) for answer in answers) == 499
    assert len(await load.audit(database)) == 1


async def test_two_processes_never_take_the_same_post(database, database_url):
    seats = await load.seat_players(database, 1, guild=1, now=1000)
    await load.roll_at_once(database, seats, ACTIONS[:150])
    first, second = together(database_url, sends, (1000,), (1000,))
    assert sorted(first + second) == [row.id for row in (await load.rows(database))["outbox"]]


async def test_processes_may_start_together_on_an_empty_database(database_url):
    assert together(database_url, migrates, *[()] * 6) == [{}] * 6


async def test_a_start_waits_for_another_process_that_is_creating_the_file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "new.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        asyncio.get_running_loop().call_later(0.2, other.rollback)
        async with Database(f"sqlite:///{tmp_path}/new.db") as database:
            await migrate(database)
            async with database.write() as link:
                assert (await link.connection.exec_driver_sql("PRAGMA journal_mode")).scalar() == "wal"
