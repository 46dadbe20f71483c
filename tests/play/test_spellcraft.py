"""Staged spellcrafting's side rules, each reached as a player or a GM would reach it."""

import pytest

HENS = "summon material, 1 HD, 3 creatures, fire"


@pytest.fixture
async def table(table):
    await table.setup("d20")
    return table


async def begin(player, characteristics, name="Hens", **verdict):
    return await player.begin("spellcraft", name, spec={"characteristics": characteristics}, verdict=verdict)


async def roll(player, *faces, steps=None):
    player.table.dice.script(*faces)
    return await player.slash("research roll", steps=steps or len(faces))


async def experiment(player, *faces, site="The yard"):
    player.table.dice.script(*faces)
    return await player.slash("experiment", site=site)


async def join(table, player, **offer):
    await (await player.slash("research assist", project="Hens")).submit(**offer)
    await (await table.gm.slash("gm review")).click("Grant")


async def test_burning_hens_go_from_proposal_to_spellbook_and_then_gain_fire_resistance(table):
    ann = table.ann
    draft = await ann.draft("spellcraft", "Hens", spec={"characteristics": HENS, "spell_level": 3})
    assert "Stages 1–3: summon material DC 11 · 1 HD each DC 13 · 3 creatures DC 12 · Experiment DC 16" in draft
    assert "Stage 4: fire DC 11 · Master Experiment DC 18 (a GM may change it)" in draft
    assert "Worth knowing" not in draft
    await draft.click("Send to the GMs")
    await (await table.gm.slash("gm review")).fill("Approve with", master_dc=17, days=100)

    assert "Failure wipes 3 stages" in await roll(ann, 6, 8, 7)
    assert "Saved: 3 stages" in await experiment(ann, 11)
    assert "The Master Experiment, DC 17" in await roll(ann, 6)
    card = await experiment(ann, 11)
    assert "wipes 1 stage" in card
    assert "3 of 4 stages" in card
    assert not table.mishaps()
    await table.restart()
    await roll(ann, 6)
    assert "In all: 8 days" in await experiment(ann, 12)
    assert "Researched by Ann" in await ann.slash("spellbook show", spell="Hens")

    form = await ann.slash("research start", builds_on="Hens")
    draft = await form.submit(name="Hardy Hens", characteristics="Fire resistance +1")
    assert "Builds on: Hens" in draft
    assert "Stage 1: Fire resistance DC 11 · Master Experiment DC 18" in draft
    await draft.click("Send to the GMs")
    await (await table.gm.slash("gm review")).click("Approve")
    await roll(ann, 6)
    assert "In all: 2 days" in await experiment(ann, 13)

    form = await ann.slash("research start", builds_on="Hardy Hens")
    assert "Stage 1: cold DC 12" in await form.submit(characteristics="cold")


async def test_the_campaign_keeps_a_custom_characteristic_once_it_is_approved(table):
    await table.ann.draft("spellcraft", "Unsent", spec={"characteristics": "Exploding +1"})
    assert "add its modifier" in await table.bob.draft("spellcraft", spec={"characteristics": "exploding"})
    await begin(table.ann, "cold, Exploding +3")
    await table.restart()
    draft = await table.bob.draft("spellcraft", spec={"characteristics": "exploding"})
    assert "Exploding DC 13" in draft
    assert "This campaign's own characteristics: Exploding +3" in draft
    assert "keeps Exploding at +3" in await draft.fill("The spell", characteristics="Exploding +1")


async def test_a_lead_gives_one_free_roll_once_a_gm_confirms_it(table):
    await begin(table.ann, HENS)
    card = await (await roll(table.ann, 4)).fill("Follow the lead", how="I hire a translator")
    assert "Confirm the lead" not in card.buttons
    review = await table.gm.slash("gm review")
    assert "I hire a translator" in review
    await review.click("Confirm the lead")
    card = await roll(table.ann, 1)
    assert "So far: 1 day" in card
    assert "Roll on the lead" not in card.buttons

    await (await roll(table.ann, 5)).fill("Follow the lead")
    await (await table.gm.slash("gm review")).click("The lead goes nowhere")
    assert "So far: 3 days" in await roll(table.ann, 1)


async def test_a_lead_that_waits_for_a_gm_blocks_nothing_and_lapses(table):
    await begin(table.ann, HENS)
    await (await roll(table.ann, 5)).fill("Follow the lead")
    assert "1 of 4 stages" in await roll(table.ann, 6)
    assert "Nothing waits for a GM" in await table.gm.slash("gm review")


async def test_allies_say_how_they_help_and_roll_for_stages_and_experiments(table):
    await begin(table.ann, "fire", master_dc=18)
    rogue, adept = table.bob, table.join("Cat")
    await (await rogue.slash("character create", caster=False)).submit(character_name="Rogue")
    await (await adept.slash("character create")).submit(character_name="Adept", caster_level=3)
    assert "must say how" in await (await rogue.slash("research assist", project="Hens")).submit()
    await (await rogue.slash("research assist", project="Hens")).submit(how="Pours coffee", aid_bonus=4)
    assert "aids" not in await roll(table.ann, 1)
    review = await table.gm.slash("gm review")
    assert "Pours coffee" in review
    await review.click("Grant")
    await join(table, adept, how="Reads the footnotes")

    card = await roll(table.ann, 6, 10, 3, steps=1)
    assert "making 11 (caster level 5, aid from Rogue +1, aid from Adept +2)" in card
    await rogue.slash("research assist", project="Hens", leave=True)
    assert "Finished" in await experiment(table.ann, 10, 11)


async def test_a_sixth_ally_is_turned_away(table):
    await begin(table.ann, "fire")
    for number in range(6):
        ally = table.join(f"Ally{number}")
        await (await ally.slash("character create", caster=False)).submit(character_name=f"Ally {number}")
        if number < 5:
            await join(table, ally, how="Carries books")
    assert "room for 5 helpers" in await ally.slash("research assist", project="Hens")


async def test_a_gm_rates_a_place_which_helps_stages_and_not_experiments(table):
    draft = await table.ann.draft("spellcraft", "Hens", spec={"characteristics": HENS})
    assert list((await draft.pick("Place")).fields) == ["place"]
    await (await draft.fill("Place", place="The Tower")).click("Send to the GMs")
    review = await table.gm.slash("gm review")
    assert "The Tower adds nothing until a GM rates it" in review
    review = await review.fill("Place", place_bonus=2, two_rolls=True, best_of_two=True)
    await review.click("Approve")

    card = await roll(table.ann, 1, 1, 1, 4, steps=2)
    assert "making 11 (caster level 5, place +2)" in card
    assert "So far: 1 day" in card
    await roll(table.ann, 6, 1, 5, 1, steps=2)
    card = await experiment(table.ann, 11, site="The Tower")
    assert "making 16 (caster level 5)" in card
    assert "So far: 3 days" in card


async def test_a_gm_rates_a_site_for_this_project_and_the_next(table):
    card = await begin(table.ann, "fire", master_dc=18)
    assert "Rate an experiment site…" not in card.options
    await (await table.gm.slash("gm edit", project="Hens")).fill("Rate an experiment site", site="Old quarry", bonus=2)
    assert "Rated sites: Old quarry +2" in await roll(table.ann, 6)
    assert "Finished" in await experiment(table.ann, 11, site="old quarry")
    await begin(table.ann, "cold", "Ducks", master_dc=18)
    card = await roll(table.ann, 6)
    table.dice.script(11)
    assert "site +2" in await card.fill("Experiment", site="Old quarry")


@pytest.mark.parametrize(
    ("face", "band", "announced", "marked"),
    [
        (17, "fizzle", 0, False),
        (16, "mild failure", 1, False),
        (11, "harsh failure", 1, True),
        (1, "catastrophe", 1, True),
    ],
)
async def test_the_four_failure_bands(table, face, band, announced, marked):
    await begin(table.ann, "fire")
    await roll(table.ann, 6)
    await (await table.gm.slash("gm edit", project="Hens")).fill("GM's values", master_dc=27)
    assert "out of reach" in await experiment(table.ann)
    await (await table.bob.slash("character create")).submit(character_name="Adept", caster_level=3)
    await join(table, table.bob, how="Holds the bucket")
    card = await experiment(table.ann, 1, face)
    assert f"— {band}" in card
    assert len(table.mishaps()) == announced
    assert ("Lasting consequences" in await table.ann.slash("character show")) == marked
