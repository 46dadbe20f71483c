"""The priestly ritual and each of its side rules, played through the bot."""

import pytest

from tests.table import text_of


@pytest.fixture(autouse=True)
async def campaign(table):
    await table.setup("AD&D 2e", time="free")


async def karna(table, name="Ember Ward", **forms):
    """The example's priest, who is answered 55 times in 100."""
    return await table.ann.begin("priest", name, sheet={"deity": "Agni"}, verdict={"standing": 10}, **forms)


async def pray(person, *faces, steps=1):
    person.table.dice.script(*faces)
    card = await person.slash("pray", steps=steps)
    assert not person.table.dice.faces
    return card


async def two_silent_days(person):
    return await pray(person, 4, 2, 100, steps=2)


async def test_a_quest_stands_between_the_answer_and_the_spellbook(table):
    ann, gm = table.ann, table.gm
    card = await ann.draft("priest", "Ember Ward")
    card = await card.fill("Sphere", spheres="Elemental Fire")
    card = await card.fill("Targets and reach", subjects="The priest")
    await (await card.fill("Game effects", save_changes="+2 against fire")).click("Send to the GMs")
    await (await gm.slash("gm review")).fill("Approve with", standing=10)
    assert "The god has answered" in await pray(ann, 4, 2, 55, steps=9)

    await (await gm.slash("gm review")).fill("Set a quest", quest="Relight the beacon.")
    assert "Empty so far" in await ann.slash("spellbook show")
    await table.restart()
    card = await ann.slash("research status")
    assert "Quest: Relight the beacon." in card
    await card.pick("Report the quest done")
    assert "Finished" in await (await gm.slash("gm review")).click("Grant the spell")
    page = await ann.slash("spellbook show", spell="Ember Ward")
    assert all(fact in page for fact in ("Elemental Fire", "+2 against fire", "2 days and 1,200 gp"))


async def test_a_quest_may_be_paused_for_a_ritual_and_marked_done_by_a_gm(table):
    ann, gm = table.ann, table.gm
    await karna(table)
    await pray(ann, 1, 1, 1, steps=2)
    await (await gm.slash("gm review")).fill("Set a quest")
    assert "Paused" in await ann.slash("research pause")
    await karna(table, "Ash Sight")
    await pray(ann, 1)
    await (await ann.slash("research abandon", project="Ash Sight")).click("Abandon it")
    await ann.slash("research resume")
    assert "Finished" in await (await gm.slash("gm edit", project="Ember Ward")).pick("Mark the quest done")


async def test_the_sphere_the_god_and_the_spells_level_set_the_chance(table):
    ann = table.ann
    card = await ann.draft("priest", sheet={"god": "greater"})
    assert "55% a day" in card
    for spec, chance in (({"sphere": "minor"}, 50), ({"spell_level": 4}, 35), ({"sphere": "forbidden"}, 20)):
        card = await card.fill("Edit…", **spec)
        assert f"{chance}% a day" in card
    await (await table.gm.slash("gm houserules", system="priest")).fill("Spheres", forbidden_bonus=False)
    assert "15% a day" in await ann.slash("research status")
    await (await ann.slash("character edit")).submit(god="dead")
    assert "no chance of an answer" in await ann.slash("research status")


async def test_helpers_share_the_god_and_no_standing_reaches_a_player(table):
    ann, bob, gm = table.ann, table.bob, table.gm
    await karna(table)
    form = await bob.slash("character create", system="priest")
    await form.submit(character_name="Illona", level=12, deity="Indra")
    assert "worships Indra" in await (await bob.slash("research assist", project="Ember Ward")).submit()
    await (await bob.slash("character edit")).submit(deity="Agni")
    await (await bob.slash("research assist", project="Ember Ward")).submit()
    await (await gm.slash("gm review")).fill("Grant", standing=20)

    card = await pray(ann, 1, 1, 63, steps=2)
    assert "50% a day" in card
    assert "d100 → 63, needing 62 or less" in await gm.slash("research log", project="Ember Ward")
    for person in (ann, bob):
        for command in ("research log", "research status"):
            await person.slash(command, project="Ember Ward")
        await person.slash("character show")
        await person.slash("character log")
        assert "standing" not in (await person.slash("character edit")).fields
        seen = "\n".join(map(text_of, table.channel.history(viewer=person.actor)))
        assert not any(secret in seen for secret in ("d100", "62%", "55%", "Standing with", "standing +"))


async def test_a_failed_wisdom_check_bars_the_spell_until_the_next_level(table):
    ann, gm = table.ann, table.gm
    await karna(table)
    await two_silent_days(ann)
    assert "Failed" in await pray(ann, 1, 14)
    assert len(table.mishaps()) == 1

    card = await ann.draft("priest", "ember-ward")
    assert "must reach level 6" in card
    assert "Send to the GMs" not in card.buttons
    card = await card.fill("Edit…", name="Cinder Ward")
    await card.click("Send to the GMs")
    assert "Ember Ward" in await gm.slash("gm review")

    await (await ann.slash("research abandon")).click("Withdraw it")
    await ann.slash("character levelup")
    assert "may ask again" in await (await gm.slash("gm review")).click("Grant")
    assert "Under way" in await karna(table)


async def test_endurance_rescues_one_check_a_day(table):
    ann = table.ann
    await ann.draft("priest")
    await (await ann.slash("character show")).fill("Endurance", endurance=True, constitution=12)
    await (await ann.slash("research status")).click("Send to the GMs")
    await (await table.gm.slash("gm review")).click("Approve")
    await two_silent_days(ann)
    assert "this time it holds" in await pray(ann, 1, 14, 12, 13, 100)
    assert not table.mishaps()
    assert "Failed" in await pray(ann, 1, 14, 12, 14)
    assert len(table.mishaps()) == 1


async def test_one_ritual_at_a_time_which_may_be_stopped_but_not_paused(table):
    ann = table.ann
    await karna(table)
    await two_silent_days(ann)
    assert "cannot be paused" in await ann.slash("research pause")
    await (await ann.draft("priest", "Ash Sight")).click("Send to the GMs")
    refused = await (await table.gm.slash("gm review")).click("Approve")
    assert "Approved" not in refused
    assert "Ember Ward" in refused

    assert "free to ask" in await (await ann.slash("research abandon", project="Ember Ward")).click("Abandon it")
    assert "Send to the GMs" in (await ann.draft("priest", "Ember Ward")).buttons
