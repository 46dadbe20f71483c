"""Modifiers, edits, acting for others, and undo."""

import json
from random import Random

import pytest

from tests.rules import randomly


async def undo(table, character="Ann"):
    return await (await table.gm.slash("gm undo", character=character)).click("Undo it")


async def test_a_named_modifier_shows_in_the_working(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps")
    await table.gm.slash("gm modifier", project="Test Spell", name="Full moon", value=-3)
    assert (
        "needing 12 or less (Theoretical Magery 15, Magery +2, spell modifier −2, Full moon −3)"
        in await table.ann.slash("research roll", steps=3)
    )
    assert "GM's modifiers: Full moon" in await table.ann.slash("research status")
    assert "GM's modifiers" not in await table.gm.slash("gm modifier", project="Test Spell", name="full moon", value=0)


async def test_entering_an_npcs_project_that_is_part_way(table):
    await table.setup("GURPS")
    await (await table.gm.slash("character create", npc=True)).submit(character_name="Old Zed", theory=15, magery=2)
    draft = await (await table.gm.slash("research start", character="Old Zed")).submit(name="Gate", prerequisites=4)
    card = await (await draft.click("Send to the GMs")).click("Approve")
    card = await (await card.fill("Progress", weeks=3, successes=3)).fill("Secrecy and tallies", days=42)
    assert "3 of 4 successes" in card
    assert "In all: 49 days" in await table.gm.slash("research roll", project="Gate", dice="3 3 3")
    assert table.posts() == []
    assert "no character called" in await table.ann.slash("character show", character="Old Zed")

    await table.gm.slash("gm transfer", character="Old Zed", player=table.ann.actor)
    assert "Gate" in await table.ann.slash("spellbook show")


@pytest.mark.parametrize(("typed", "shown"), [("14", "3d6 → 14"), ("4, 5, 5", "3d6 [4, 5, 5] → 14"), ("4+5+5", "→ 14")])
async def test_real_dice_are_marked(table, typed, shown):
    await table.setup("GURPS", real_dice="everyone")
    await table.ann.begin("gurps")
    await table.ann.slash("research roll", steps=2)
    for wrong in ("19", "2", "7 1 1", "4 5"):
        assert "This check is 3d6" in await table.ann.slash("research roll", dice=wrong)
    assert shown in await table.ann.slash("research roll", dice=typed)
    assert "(real dice)" in await table.ann.slash("research log")


async def test_a_player_cannot_type_a_secret_roll(table):
    await table.setup("priest", real_dice="everyone")
    await table.ann.begin("priest")
    await table.ann.slash("pray")
    assert "no check of yours" in await table.ann.slash("pray", dice="1")
    assert "The god has answered" in await table.gm.slash("pray", project="Test Spell", dice="1")


async def test_undo_corrects_the_announcement_and_lifts_the_bar(table):
    await table.setup("priest", gold="purse")
    await table.ann.begin("priest")
    await table.gm.slash("gm grant", gold=5000)
    table.dice.script(1, 1, 100, 1, 20)
    await table.ann.slash("pray", steps=3)
    question = await table.gm.slash("gm undo", character="Ann")
    again = await table.gm.slash("gm undo", character="Ann")
    assert "Pray for a day and 2 more" in question
    await question.click("Undo it")
    assert "nothing was undone" in await again.click("Undo it")
    assert "Correction: The ritual breaks" in table.ann.sees(table.posts()[-1])
    assert "In hand: 1,000 days, 5,000 gp" in await table.ann.slash("research status")
    assert "Lasting consequences" not in await table.ann.slash("character show")
    assert "(undone)" in await table.ann.slash("research log")


@pytest.mark.parametrize("system", randomly.SYSTEMS)
async def test_repeated_undo_walks_back_through_every_state(table, system):
    async def state():
        rows = await table.stored()
        docs = [json.loads(row[-1]) for name in ("characters", "projects") for row in rows[name]]
        return [{k: v for k, v in doc.items() if k not in ("revision", "since")} for doc in docs], rows["spells"]

    await table.setup(system, gold="purse")
    await table.ann.begin(system)
    await table.gm.slash("gm grant", gold=10**6)
    random, trail = Random(1), [await state()]
    for _ in range(12):
        card = await table.gm.slash("gm edit", project="Test Spell")
        if card.buttons:
            answer = await card.click(random.choice(list(card.buttons)))
            if answer.form:
                await answer.submit(**{name: "A field" for name, shown in answer.fields.items() if shown == ""})
            trail.append(await state())
    assert trail[-1] != trail[0]
    for earlier in reversed(trail[:-1]):
        await undo(table)
        assert await state() == earlier


async def test_undo_never_gives_two_characters_one_name(table):
    await table.setup("GURPS")
    await (await table.ann.slash("character create")).submit(character_name="Karna")
    await (await table.ann.slash("character edit")).submit(character_name="Zed")
    await (await table.bob.slash("character create")).submit(character_name="karna")
    before = await table.stored()
    assert "Rename that one" in await (await table.gm.slash("gm undo", character="Zed")).click("Undo it")
    assert await table.stored() == before
