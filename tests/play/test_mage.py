"""Mage research and each of its side rules, played through the bot."""

import pytest

from tests.table import text_of


@pytest.fixture(autouse=True)
async def campaign(table):
    await table.setup("AD&D 2e", time="free")


async def draft(person, name="Hush", *, training=None, **forms):
    """The example's mage, who checks at 26%, and a draft."""
    card = await person.draft("mage", name, **forms)
    if training:
        await (await person.slash("character show")).fill("Training", **training)
        card = await person.slash("research status", project=name)
    return card


async def approve(table, card):
    await card.click("Send to the GMs")
    assert "Approved" in await (await table.gm.slash("gm review")).click("Approve")
    return await card.person.slash("research status")


async def roll(person, *faces, steps=1):
    person.table.dice.script(*faces)
    card = await person.slash("research roll", steps=steps)
    assert not person.table.dice.faces
    return card


async def abandon(person):
    return await (await person.slash("research abandon")).click("Abandon it")


async def test_the_example_goes_from_proposal_to_spellbook(table):
    ann = table.ann
    card = await draft(ann)
    card = await card.fill("Targets and reach", subjects="One", subject_kinds="Anything loud", reach="1 turn, touch")
    card = await card.fill("Game effects", saving_throw="Negates", damage="3d6 cold", mechanics="No speech")
    assert "Each check: 26%" in card
    assert "Suggested level: 3 (up to 18 damage)" in card
    await approve(table, card)

    assert "0 of 6 weeks of research" in await roll(ann, steps=4)
    card = await roll(ann, 1, 1, 1, 1, 1, 10, 27, steps=6)
    assert "d100 → 27, needing 26 or less" in card
    await table.restart()
    table.dice.script(4, 26)
    card = await card.click("Research for a week")
    assert "In all: 77 days, 570 gp" in card
    assert "Library: 8,285 gp" in await ann.slash("character show")
    page = await ann.slash("spellbook show", spell="hush")
    assert "Damage: 3d6 cold" in page
    assert "77 days and 570 gp" in page
    assert not table.mishaps()


async def test_origins_suggest_a_level_that_binds_nobody(table):
    await (await table.ann.slash("character create", system="mage")).submit(character_name="Ann", level=8, library=8000)
    await (await table.ann.slash("spellbook add")).submit(name="Sleep", spell_level=1)
    card = await (await table.ann.slash("research start", builds_on="Sleep")).submit()
    assert "Suggested level: 3 (it improves a level 1 spell)" in card
    card = await card.fill("Origins", other_class_level=4)
    assert "suggest level 5, not 3" in card
    assert "Under way" in await approve(table, card)


async def test_specialists_multi_class_mages_and_bards(table):
    ann = table.ann
    card = await draft(ann, training={"specialist": "illusion"}, spec={"school": "necromancy"})
    assert "opposed to illusion" in card
    assert "Send to the GMs" not in card.buttons
    assert "Each check: 41%" in await card.fill("Edit…", school="illusion")
    for training, chance in (({"specialist": "none", "caster": "multi_class"}, 19), ({"caster": "bard"}, 11)):
        await (await ann.slash("character show")).fill("Training", **training)
        assert f"Each check: {chance}%" in await ann.slash("research status")


async def test_gold_books_and_apparatus_raise_the_chance(table):
    ann, gm = table.ann, table.gm
    card = await approve(table, await (await draft(ann)).fill("Extra gold", extra_gold=1000))
    assert "Chance: 41%" in await card.fill("Add extra gold", gold=2000)
    sheet = await (await gm.slash("gm edit", character="Ann")).fill("Buy books", books=6, price=1000)
    assert "now reaches level 4" in sheet
    await sheet.fill("Equip the laboratory", gold=1500)
    await roll(ann, steps=4)
    card = await roll(ann, 1)
    assert "Chance: 49%" in card
    assert "So far: 35 days, 3,030 gp" in card


async def test_two_apprentices_shorten_both_phases(table):
    ann, bob, cat = table.ann, table.bob, table.join("Cat")
    assert "0 of 3 weeks of preparation" in await approve(table, await draft(ann, training={"apprentices": "1"}))
    for person in (bob, cat):
        await (await person.slash("character create", system="mage")).submit(character_name=person.actor.name, level=2)
    await (await bob.slash("research assist", project="Hush")).submit()
    await (await table.gm.slash("gm review")).click("Grant")
    assert "two apprentices at most" in await (await cat.slash("research assist", project="Hush")).submit()
    assert "0 of 3 weeks of research" in await roll(ann)


@pytest.mark.parametrize("caster", [True, False])
async def test_a_helper_cannot_be_raised_behind_a_gms_back(table, caster):
    ann, bob = table.ann, table.bob

    async def outlook():
        return (await ann.slash("research odds")).text

    await approve(table, await draft(ann))
    await (await bob.slash("character create", system="mage", caster=caster)).submit(character_name="Boy")
    form = await bob.slash("research assist", project="Hush")
    if caster:
        await (await bob.slash("character edit")).submit(level=1)
    await form.submit()
    form = await (bob.slash("character edit") if caster else bob.slash("research start", system="mage"))
    await form.submit(level=20)
    await (await table.gm.slash("gm review")).click("Grant")
    assert "On average 75.9 days" in await outlook()

    await bob.slash("character retire", character="Boy")
    if not caster:  # the caster's edit still waits for a GM, so he may not retire
        assert "On average 89.9 days" in await outlook()


async def test_all_four_uses_of_spell_design_and_the_casting_time_in_the_book(table):
    ann = table.ann
    card = await draft(ann, training={"spell_design": True})
    await approve(table, await card.fill("Spell Design", design_preparation=True))
    card = await roll(ann, 9, 4)
    assert "Preparation will take 1 week" in card
    for use, faces, effect in (
        ("shorten research", (9, 6), "Research will take at least 1 week"),
        ("raise the chance", (9,), "Chance: 41%"),
        ("quicken casting", (10, 4), "7 segments"),
    ):
        table.dice.script(*faces)
        card = await card.pick(f"Spell Design: {use}")
        assert effect in card
    assert not [option for option in card.options if option.startswith("Spell Design")]
    assert len(table.mishaps()) == 1

    await roll(ann)
    assert "Finished" in await roll(ann, 1, 41)
    page = await ann.slash("spellbook show", spell="Hush")
    assert "Casting time: 7 segments" in page
    assert "Try to" not in page
    await (await table.bob.slash("character create", system="mage")).submit(character_name="Bob", level=5)
    await ann.slash("spellbook teach", spell="Hush", student="Bob")
    await (await table.gm.slash("gm review")).click("Grant")
    assert "Casting time: 7 segments" in await table.bob.slash("spellbook show", spell="Hush")


async def test_a_backfire_outlives_its_project_and_a_new_name_does_not_hide_it(table):
    ann = table.ann
    card = await approve(table, await draft(ann, training={"spell_design": True}))
    table.dice.script(20)
    await card.pick("Spell Design: raise the chance")
    await abandon(ann)

    card = await draft(ann, "HUSH!")
    assert "Each check: 1%" in card
    await (await card.fill("Edit…", name="Shush")).click("Send to the GMs")
    review = await table.gm.slash("gm review")
    assert "backfired on Hush" in review


async def test_renting_from_a_mage_ends_in_a_debt_and_a_deposit_returned(table):
    ann, gm = table.ann, table.gm
    await table.settings(gold="purse")
    card = await (await draft(ann, sheet={"library": 0, "laboratory": 0})).fill("Renting", rent_from="mage")
    card = await card.fill("Renting", owner="Orla", owner_level=7)
    assert "30 gp a day" in card
    await approve(table, card)
    await gm.slash("gm grant", character="Ann", gold=10_000)

    assert "The library reaches level 3" in await roll(ann, 35, 1)
    card = await roll(ann, steps=4)
    assert "Deposit: 6,500 gp" in card
    assert "owes Orla a copy" in await roll(ann, 1, 1, 1, 1, 1, 1, 38, steps=6)
    assert "Orla" not in await ann.slash("spellbook show", spell="Hush")
    assert "Owes Orla a copy of Hush" in await gm.slash("gm queue")

    settled = await (await gm.slash("gm review")).fill("Assess damages", damages=400)
    assert "gets 6,100 gp back" in settled
    assert f"Purse: {10_000 - 70 * 25 - 6 * 30 - 400:,} gp" in settled
    await gm.slash("gm lift", character="Ann")
    assert "Owes" not in await ann.slash("character show")


async def test_a_poor_library_is_not_rolled_again(table):
    ann = table.ann

    async def rent(level):
        card = await (await draft(ann)).fill("Renting", rent_from="mage")
        return await card.fill("Renting", owner="Orla", owner_level=level)

    await approve(table, await rent(7))
    card = await roll(ann, 1, 2)
    assert "nothing is paid" in card
    assert not card.buttons
    await abandon(ann)
    assert "Not allowed as it stands" in await rent(8)


async def test_waived_rent_costs_the_books_and_giving_up_costs_an_item(table):
    ann = table.ann
    card = await (await draft(ann)).fill("Renting", rent_from="mage")
    await approve(table, await card.fill("Renting", renting="library", rent_waived=True))
    await roll(ann, 36, 10, steps=6)
    assert "In all: 35 days, 300 gp" in await abandon(ann)
    sheet = await ann.slash("character show")
    assert "Library: 8,000 gp" in sheet
    assert "a magic item" in sheet


async def test_a_guild_is_sized_by_its_members_and_a_gm(table):
    card = await (await draft(table.ann)).fill("Renting", rent_from="guild")
    card = await card.fill("Renting", guild_members=49)
    assert "30 gp a day" in card
    await card.click("Send to the GMs")
    review = await (await table.gm.slash("gm review")).fill("A greater guild", guild_extra_levels=1)
    assert "35 gp a day" in review


async def test_flat_rates_start_as_waterdeeps(table):
    card = await (await draft(table.ann)).fill("Renting", rent_from="flat")
    card = await card.fill("Renting", equipment=5000)
    assert "70 gp a day" in card
    await card.click("Send to the GMs")
    review = await (await table.gm.slash("gm review")).fill("Flat rates", flat_library_rent=50)
    await review.click("Approve")
    card = await roll(table.ann)
    assert "Deposit: 5,000 gp" in card
    assert "So far: 7 days, 420 gp" in card


async def test_five_levels_of_scrolls_buy_three_spells_from_a_guild(table):
    ann = table.ann
    card = await draft(ann, "Magic Missile", spec={"spell_level": 1, "kind": "copy"})
    card = await card.fill("Copying", offer="scrolls", also_wanted="Knock 2, Invisibility 2")
    card = await card.fill("Copying", scrolls="Fireball 3, Melf's acid arrow 2")
    await card.click("Send to the GMs")
    review = await (await table.gm.slash("gm review")).fill("Copying", guild_has="Fireball")
    assert "buys 2 spell levels of the 5 wanted" in review
    await (await review.fill("Copying", guild_has="")).click("Approve")
    assert "In all: 5 days" in await roll(ann)
    book = await ann.slash("spellbook show")
    assert all(name in book for name in ("Magic Missile", "Knock", "Invisibility"))
    assert "Fireball" not in await ann.slash("spellbook show", spell="Magic Missile")


@pytest.mark.parametrize(
    ("offer", "typed", "gift"),
    [
        ("potions", {"potions": 3}, "3 potions"),
        ("item", {"item_xp": 600}, "a magic item worth 600 XP"),
        ("new_spell", {"offered": "Whisper"}, "a copy of Whisper"),
        ("major_item", {"offered": "a staff of power"}, "a staff of power"),
    ],
)
async def test_other_offers_to_a_guild(table, offer, typed, gift):
    card = await (await draft(table.ann, spec={"kind": "copy"})).fill("Copying", offer=offer)
    assert "Send to the GMs" not in card.buttons
    await approve(table, await card.fill("Copying", **typed))
    assert f"gives the guild {gift}" in await roll(table.ann)


async def test_house_rules_charge_for_preparation(table):
    rules = await table.gm.slash("gm houserules", system="mage")
    await rules.fill("Costs", paid_preparation=True, cost_multiplier=100)
    await approve(table, await draft(table.ann))
    assert "So far: 7 days, 600 gp" in await roll(table.ann, 2)


async def test_a_secret_modifier_counts_and_never_shows(table):
    ann = table.ann
    await table.settings(rolls="blind")
    await approve(table, await draft(ann, training={"apprentices": "5"}))
    await table.gm.slash("gm modifier", project="Hush", name="Curse", value=-9, secret=True)
    await roll(ann)
    card = await roll(ann, 1, 18)
    assert "Chance: 26%" in card
    assert "d100 → 18, needing 17 or less" in await table.gm.slash("research log", project="Hush")
    await ann.slash("research log")
    seen = "\n".join(map(text_of, table.channel.history(viewer=ann.actor)))
    assert not any(secret in seen for secret in ("Curse", "17%", "17 or less", "→ 18"))
