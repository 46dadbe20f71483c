"""Two campaigns that differ only in a secret look the same to a player."""

import json
import re

import pytest

from tests.table import text_of


async def all_a_player_sees(table, person, project):
    """Cards, logs, odds, autocomplete, announcements and their own export, with ids blanked."""
    for command in ("research status", "research log", "research odds"):
        await person.slash(command, project=project)
    for command in ("research list", "character show", "character log", "spellbook show", "rules", "privacy export"):
        await person.slash(command)
    seen = [await person.suggestions(command, "project") for command in ("research status", "research roll")]
    for message in table.channel.history(viewer=person.actor):
        files = [(file.description, await file.read()) for file in message.attachments]
        parts = [message.content, [one.to_dict() for one in (*message.embeds, *message.components)]]
        text = re.sub(r"\d{15,}|cdn[^\"]*", "#", json.dumps(parts) + repr(files))
        seen.append(re.sub(r'("(?:custom_id|value)": "\w+):\d+', r"\1", text))  # the campaign's own number
    return seen


async def twins(table, play):
    """Play the same game on two servers, with a secret in the second. Returns each server."""
    other = await table.another_server("The Table")
    for server, secret in ((table, False), (other, True)):
        await play(server, secret)
    for role in ("ann", "bob"):
        first, second = [await all_a_player_sees(one, getattr(one, role), "Test Spell") for one in (table, other)]
        assert first == second
    return table, other


async def test_a_priests_standing_and_answer_rolls(table):
    async def play(server, secret):
        await server.setup("priest")
        await (await server.ann.draft("priest")).click("Send to the GMs")
        await (await server.gm.slash("gm review")).fill("Approve with", standing=-20 if secret else 0)
        if secret:
            await (await server.gm.slash("gm edit", character="Ann")).fill("GM's values", standing=-15)
        server.dice.script(3, 3, 60 if secret else 99)
        await server.ann.slash("pray")
        card = await server.ann.slash("pray")
        server.dice.script(3, 5, 70 if secret else 88)
        await card.by(server.gm).click("Pray for a day")

    plain, cursed = await twins(table, play)
    odds = [(await one.gm.slash("research odds", project="Test Spell")).text for one in (plain, cursed)]
    assert odds[0] != odds[1]
    assert "d100 → 70, needing 30 or less" in await cursed.gm.slash("research log", project="Test Spell")


@pytest.mark.parametrize(
    ("system", "plain_dice", "secret_dice"),
    [
        ("gurps", (3, 3, 3), (4, 3, 3)),
        ("spellcraft", (15, 15, 15), (17, 16, 19)),
        ("keld", (5, 11, 12), (6, 9, 10)),
        ("mage", (), ()),
        ("risk", (), ()),
        ("cauldron", (1, 3, 1, 2, 1, 3), (1, 4, 1, 4, 1, 5)),
    ],
)
async def test_a_secret_modifier_and_blind_dice(table, system, plain_dice, secret_dice):
    async def play(server, secret):
        await server.setup(system, rolls="blind")
        await server.ann.begin(system)
        if secret:
            await server.gm.slash("gm modifier", project="Test Spell", name="Hex", value=-9, secret=True)
            await (await server.gm.slash("gm undo", character="Ann")).click("Undo it")
            await server.gm.slash("gm modifier", project="Test Spell", name="Curse", value=-2, secret=True)
        server.dice.script(*secret_dice if secret else plain_dice)
        await server.ann.slash("research roll", steps=3)

    _, cursed = await twins(table, play)
    assert "Curse -2 (secret)" in await cursed.gm.slash("gm edit", project="Test Spell")


async def test_a_held_mishap(table):
    async def play(server, secret):
        await server.setup("gurps", mishaps="held")
        await (await server.gm.slash("gm mishaps")).fill("Critical failure", lines="A demon." if secret else "A newt.")
        await server.ann.begin("gurps")
        server.dice.script(6, 6, 6)
        assert "Something has gone wrong" in await server.ann.slash("research roll", steps=3)

    plain, _ = await twins(table, play)
    assert plain.mishaps() == []
    held = await plain.gm.slash("gm review")
    assert "A newt." in held
    await held.fill("Reword", text="Ann is, briefly, a newt.")
    assert "briefly, a newt" in plain.mishaps()[0]
    assert "briefly, a newt" in await plain.ann.slash("research log")


async def test_a_held_mishaps_dice_wait_with_it(table):
    await table.setup("D&D 5e", mishaps="held")
    await table.ann.begin("risk", spec={"risk": 1})
    card = await table.ann.slash("experiment")
    table.dice.script(6, 1, 10)
    card = await card.click("Make the one roll")
    for seen in (card, await table.bob.slash("research log", project="Test Spell")):
        assert "Something has gone wrong" in seen
        assert "Beast" not in seen
    await (await table.gm.slash("gm review")).click("Release")
    assert "Mark of the Beast: d100 → 10" in await table.bob.slash("research log", project="Test Spell")
    await (await table.gm.slash("gm undo", character="Ann")).click("Undo it")
    assert "Its mishap never happened" in await table.bob.slash("research log", project="Test Spell")


@pytest.mark.parametrize("reworded", [False, True])
async def test_a_private_held_mishap_still_tells_its_player_the_effect(table, reworded):
    await table.setup("GURPS", mishaps="held", rolls="private")
    await table.ann.begin("gurps")
    table.dice.script(6, 6, 6)
    await table.ann.slash("research roll", steps=3)
    held = await table.gm.slash("gm review")
    assert "Two weeks are lost" in held
    await (held.fill("Reword", text="Someone is a newt.") if reworded else held.click("Release"))
    assert "Two weeks are lost" in await table.ann.slash("research log")
    assert not any(word in table.mishaps()[0] for word in ("Two weeks", "Ann", "Test Spell"))


async def test_private_rolls_name_no_one(table):
    await table.setup("gurps", rolls="private")
    await table.ann.begin("gurps", "Hush", character="Morwen")
    table.dice.script(6, 6, 6)
    card = await table.ann.slash("research roll", steps=3)
    assert card.private
    assert "→ 18" in card
    assert len(table.mishaps()) == 1
    await table.bob.slash("research list")
    assert not re.search("Hush|Morwen", "".join(map(text_of, table.channel.history(viewer=table.bob.actor))))
    assert await table.bob.suggestions("research log", "project") == []
    hidden, absent = [(await table.bob.slash("research log", project=name)).text for name in ("Hush", "Mush")]
    assert hidden.replace("Hush", "Mush") == absent

    await (await table.gm.slash("gm edit", project="Hush")).fill("Secrecy", rolls="open")
    assert not (await table.ann.slash("research roll")).private
    assert "→ 18" not in await table.bob.slash("research log", project="Hush")


async def test_the_gm_channel_gets_proposals_and_hidden_dice(table):
    await table.setup("priest")
    screen = table.private_channel("screen")
    await table.gm.slash("gm setup", gm_channel=screen)
    await table.ann.begin("priest", "Ember Ward")
    table.dice.script(1, 1, 77)
    await table.ann.slash("pray", steps=2)
    proposal, dice = map(text_of, table.posts(screen))
    assert "Ann: Ember Ward" in proposal
    assert "d100 → 77" in dice
    assert [post.content for post in table.posts()] == [f"<@{table.ann.id}> Your proposal is approved."]
