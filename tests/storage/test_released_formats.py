"""Today's bot opens what every earlier release stored.

Each folder of tests/fixtures holds one campaign, played through the release that brought in that format, as a dump
of its SQLite database and as its /gm export. Released fixtures are never regenerated or edited: they stand for the
data that people already have. If one fails here, mend the migration or the import. A new format adds a new folder.
"""

import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from tests.stories.steps import balances, ledger_totals, roll

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1"
SERVER = 1_000_000_000_000_000_001
ROWS = {"campaigns": 1, "characters": 7, "projects": 12, "spells": 5, "journal": 90, "outbox": 33}
BALANCES = {
    "Marvin": (137, 10_000),
    "Karna": (95, 8200),
    "Illona": (0, 0),
    "Mirt": (58, 9790),
    "Isolde": (186, 10_000),
    "Animus": (80, 10_000),
    "Mélisande": (98, 10_000),
}
# One running project in each system: its character, and what a GM sees on its card.
RUNNING = {
    "Deluge": ("Marvin", "Rain indoors", "1 of 4 successes", "42 days"),
    "Ember Ward": ("Karna", "Illona", "2 days, 1,200 gp"),
    "Hush": ("Mirt", "2 of 6 weeks", "17%", "Curse"),
    "Stoneskin": ("Isolde", "7 of 7 days", "2 Risks"),
    "Darkspear": ("Animus", "1 of 17 successes", "20 days"),
    "Burning Hens": ("Mélisande", "2 of 4 stages", "Paused"),
}


@pytest.fixture(params=["database.sql", "export.json"])
def source(request):
    return FORMAT_1 / request.param


@pytest.fixture
def database_url(database_url, source, tmp_path):
    if source.suffix != ".sql":
        return database_url
    with closing(sqlite3.connect(tmp_path / "released.db")) as file:
        file.executescript(source.read_text(encoding="utf-8"))
    return f"sqlite:///{tmp_path / 'released.db'}"


@pytest.fixture
def simcord_env(simcord_env, monkeypatch):
    """The stored database knows its server by number."""
    monkeypatch.setattr(simcord_env, "create_guild", partial(simcord_env.create_guild, id=SERVER))
    return simcord_env


@pytest.fixture
async def table(table, source):
    # Discord's ids come from the clock, and new ones must not repeat those in the fixture.
    await table.env.advance_time(24 * 3600)
    if source.suffix == ".json":
        assert "Imported" in await table.gm.slash("gm import", file=(source.name, source.read_bytes()))
    return table


async def test_it_is_all_there(table):
    gm, stored = table.gm, await table.stored()
    assert {name: len(stored[name]) for name in ROWS} == ROWS
    for character, days_and_gold in BALANCES.items():
        assert await balances(gm, character) == await ledger_totals(gm, character) == days_and_gold
    for project, facts in RUNNING.items():
        card = await gm.slash("gm edit", project=project)
        assert [fact for fact in facts if fact not in card] == []

    assert "The First Age" in await gm.slash("gm setup")
    assert "10 days" in await gm.slash("gm houserules", system="keld")
    assert "briefly, a newt" in await gm.slash("gm mishaps", system="gurps")
    assert "Damp, Deluge, Séance" in await gm.slash("gm spells", system="gurps")
    assert "21 days" in await gm.slash("spellbook show", character="Marvin", spell="Damp")
    assert "Charisma: 9" in await gm.slash("character show", character="Isolde")
    assert "Isolde grows a tail." in await gm.slash("research log", project="Wings")
    assert "(undone)" in await gm.slash("research log", project="Ember Ward")
    queue = await gm.slash("gm queue")
    assert all(lasting in queue for lasting in ("Mark of the Beast", "Ash Sight"))


async def test_its_secrets_are_still_secret(table):
    player = table.join("Newcomer")
    for character, project, secret in (("Mirt", "Hush", "Curse"), ("Karna", "Ember Ward", "→ 88")):
        await table.gm.slash("gm transfer", character=character, player=player.actor)
        assert secret in await table.gm.slash("research log", project=project)
        for command in ("research log", "research status"):
            seen = await player.slash(command, project=project)
            assert character in seen
            assert secret not in seen


async def test_what_was_waiting_can_be_answered(table):
    gm = table.gm
    await gm.slash("gm setup", mishap_channel=table.channel)
    await (await (await gm.slash("gm queue")).pick("Marvin")).click("Release")
    [mishap] = table.mishaps()
    assert "Marvin is, briefly, a newt." in mishap

    await (await gm.slash("gm edit", character="Animus")).click("Grant")
    assert await balances(gm, "Animus") == (80 + 30, 10_000)
    assert "Approve" in (await gm.slash("gm review", project="Glow")).buttons
    assert "Second level, I think." in await gm.slash("gm review", project="Mist")
    assert "Waiting for a GM" in await (await gm.slash("gm edit", project="Séance")).click("Send to the GMs")


async def test_its_actions_can_be_undone(table):
    gm = table.gm
    # Mirt proposed Glow after his last week of work, which cost 60 gp.
    for _ in range(2):
        await (await gm.slash("gm undo", character="Mirt")).click("Undo it")
    assert "1 of 6 weeks" in await gm.slash("gm edit", project="Hush")
    assert await balances(gm, "Mirt") == (58 + 7, 9790 + 60)
    assert "2 of 6 weeks" in await roll(gm, 10, project="Hush")
    assert await balances(gm, "Mirt") == (58, 9790 + 60 - 300)


async def test_every_running_project_plays_on_to_the_spellbook(table):
    gm = table.gm
    await gm.slash("research resume", project="Burning Hens")
    await gm.slash("gm grant", character="Animus", days=100)
    for project, labels, faces in (
        ("Deluge", ["Keep going"], [3, 3, 3] * 3),
        ("Ember Ward", ["Pray", "Grant the spell"], [1, 13, 62]),
        ("Hush", ["Keep going"], [1, 1, 1, 1, 17]),
        ("Stoneskin", ["Make the one roll"], [4, 1, 51, 2, 51]),
        ("Darkspear", ["Keep going"], [12] * 16),
    ):
        table.dice.script(*faces)
        for label in labels:
            card = await (await gm.slash("gm edit", project=project)).click(label)
        assert "Finished" in card
    for _ in range(2):  # each of the stages that are left ends in an experiment
        await roll(gm, 15, project="Burning Hens")
        await roll(gm, 11, command="experiment", project="Burning Hens", site="The yard")

    for project, (character, *_) in RUNNING.items():
        assert project in await gm.slash("spellbook show", character=character)
