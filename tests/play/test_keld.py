"""Sun Keld's side rules, each reached as a player or a GM would reach it."""

import pytest

NOTHING = {"lab": "none", "tools": "none", "helper": "none"}


@pytest.fixture
async def table(table):
    await table.setup("Sun Keld")
    return table


async def darkspear(player, character="Animus", **sheet):
    """The text's design, worked out by the calculator."""
    draft = await player.draft("keld", "Darkspear", character, sheet, {"rank": ""})
    draft = await draft.fill("Limits broken", other_order=True)
    draft = await draft.fill("Order and keywords", order="black", aimed=True, base_range=10)
    return await draft.fill("Research", material_focus=True)


async def approve(draft, **verdict):
    await draft.click("Send to the GMs")
    await (await draft.person.table.gm.slash("gm review")).fill("Approve with", days=1000, **verdict)
    return await draft.person.slash("research status")


async def roll(player, *faces):
    player.table.dice.script(*faces)
    return await player.slash("research roll", steps=len(faces))


async def try_for(card, label, face, **typed):
    card.person.table.dice.script(face)
    return await card.fill(label, **typed)


async def edit_sheet(table, character, page, **typed):
    await (await table.gm.slash("gm edit", character=character)).fill(page, **typed)


async def undo(table, character):
    preview = await table.gm.slash("gm undo", character=character)
    return await preview.click(next(iter(preview.buttons)))


@pytest.fixture
async def designed(table):
    """Animus's card once Darkspear is designed: Difficulty 16, researched on 13 or less."""
    await approve(await darkspear(table.ann))
    return await roll(table.ann, 10)


async def test_animus_takes_darkspear_from_proposal_to_spellbook(table):
    animus = table.ann
    draft = await darkspear(animus)
    assert "Energy Level: 1\nFatigue: 6 (standard 5, range +1)" in draft
    assert "Casting Difficulty: −5 to Channel (standard −4, range −1)" in draft
    assert "Research Difficulty: 16 (" in draft
    sheet = await animus.slash("character show")
    await (await sheet.fill("Lab and help", **NOTHING)).fill("Wealth and Status", treasure=2)
    await approve(await animus.slash("research status"))
    card = await roll(animus, 10)
    assert "Its Research Difficulty is 16" in card

    card = await try_for(card, "Set up a lab", 9, grade="basic")
    assert "needing 10 or less" in card
    card = await try_for(card, "Buy lab tools", 12, grade="mundane", treasure=2, wealth_levels=1)
    assert "needing 12 or less" in card
    assert "Wealth 5 and Treasure 0" in card
    table.dice.script(15)
    assert "Lab and help: basic lab, mundane tools, servant" in await card.pick("Find a servant")

    card = await roll(animus, 10)
    assert "needing 13 or less" in card
    assert "1 of 16 successes" in card
    card = await roll(animus, 12, 9, 19)
    assert "raise the Difficulty to 17 (then 12 or less passes), or take 1 accident effect" in card
    assert "3 of 17 successes" in await card.click("Raise the Difficulty")
    card = await roll(animus, 18)
    assert "needing 12 or less" in card
    await table.restart()
    card = await card.click("Accident: a wound")
    assert len(table.mishaps()) == 1
    assert "Research a cycle" not in card.buttons
    assert "Cycles spent: 8" in await card.click("Recover from a wound")

    card = await roll(animus, 2, 2, 2, 2, 1)
    assert "lowers the Difficulty to 16" in card
    assert "Status rises from 9 to 11" in card
    assert "6 Fatigue, at −5 to Channel" in card
    assert "In all: 91 days" in card
    page = await animus.slash("spellbook show", spell="Darkspear")
    assert "Rank: 2\nEnergy Level: 1" in page


async def test_a_plain_draft_and_a_new_sheet_say_what_is_needed_and_no_more(table):
    draft = await table.ann.draft("keld")
    assert "Fatigue: 5\nCasting Difficulty: −4 to Channel\n" in draft
    assert len(draft.text) < 900
    assert "Wealth: 6\nStatus: 9\nLab: basic\nLab tools: mundane" in await table.ann.slash("character show")


async def test_costs_are_traded_and_a_gm_adds_keywords_and_compromises(table):
    draft = await (await table.ann.draft("keld")).fill("Casting costs", trade=2)
    assert "Fatigue: 3 (standard 5, trade −2)" in draft
    assert "large trade +1" in draft
    assert "Other keywords and compromises" not in draft.options
    await draft.click("Send to the GMs")
    review = await table.gm.slash("gm review")
    review = await review.fill("Other keywords", keywords="Area 3", compromises="Only at night 2")
    assert "Research Difficulty: 19 (" in review
    assert "need Rank 3" in await review.fill("Keyword minimums", minimum_rank=3)


async def test_a_failed_purchase_is_not_tried_again_until_a_cycle_has_passed(table, designed):
    assert next(iter((await designed.pick("Buy lab tools")).fields)) == "grade"
    card = await try_for(designed, "Buy lab tools", 19, grade="rare", wealth_levels=1)
    assert "Wealth 5" in card
    await table.ann.slash("research pause")
    card = await table.ann.slash("research resume")
    assert "Buy lab tools…" not in card.options
    card = await try_for(await card.pick("Let a cycle pass"), "Buy lab tools", 1, grade="rare")
    assert "rare tools +2" in card


async def test_a_wizard_and_materials_last_one_roll_and_a_library_stays(table, designed):
    card = await try_for(designed, "Buy materials", 6, grade="rare")
    card = await try_for(card, "Ask a wizard", 10, helper="wizard")
    assert "0 until a GM rates the helper" in card
    await (await card.by(table.gm).click("Review (GM)")).fill("Rate the helper", assist_rating=2)
    await edit_sheet(table, "Animus", "Library and assists", library=1)
    assert "needing 18 or less" in await roll(table.ann, 10)
    card = await roll(table.ann, 10)
    assert "needing 14 or less" in card
    assert "a mage of Status 0" in await try_for(card, "Ask a wizard", 10, helper="mage", their_status=0)


async def test_another_character_assists_at_the_price_of_their_status(table, designed):
    await (await table.bob.slash("character create")).submit(character_name="Borus")
    await edit_sheet(table, "Borus", "Wealth and Status", status=12)
    offer = await table.bob.slash("research assist", project="Darkspear")
    assert "rating" not in offer.fields
    assert "once a GM approves" in await offer.submit(how="Checks the sums")
    await (await table.gm.slash("gm review")).fill("Grant", rating=3)

    card = await try_for(await table.ann.slash("research status"), "Ask a wizard", 7, helper="mage", their_status=0)
    assert "a mage of Status 12: d20 → 7, needing 7 or less" in card
    assert "needing 16 or less" in await roll(table.ann, 10)
    assert "needing 13 or less" in await roll(table.ann, 10)


@pytest.mark.parametrize(
    ("effect", "left"),
    [
        ("lose the servant", "Helper: none"),
        ("lose the lab", "Lab: none"),
        ("lose the tools", "Lab tools: none"),
        ("−1 Status", "Status: 8"),
        ("−1 Wealth", "Wealth: 5"),
    ],
)
async def test_a_fumble_is_paid_for_with_two_effects(table, designed, effect, left):
    card = await (await roll(table.ann, 20)).click(f"Accident: {effect}")
    assert not any(label.startswith("Ruin") for label in card.buttons)
    card = await card.fill("Accident: −1 to an attribute", attribute="Intelligence")
    assert "Research a cycle" in card.buttons
    sheet = await table.ann.slash("character show")
    assert left in sheet
    assert "Intelligence: 11" in sheet
    assert len(table.mishaps()) == 1


async def test_a_ruin_costs_two_even_for_a_new_project(table, designed):
    card = await roll(table.ann, 2, 20)
    assert "design again at Difficulty 18, or take 2 accident effects" in card
    assert "0 of 18 successes" in await card.click("Ruin: start again")
    card = await roll(table.ann, 5, 20)
    assert "Abandoned" in await card.click("Ruin: give the spell up")
    assert "ruined designs +4" in await darkspear(table.ann, character=None)


async def test_a_bad_roll_cannot_be_left_unpaid(table, designed):
    await roll(table.ann, 20)
    for command in ("research pause", "research abandon"):
        assert "a choice to settle first" in await table.ann.slash(command)
    await (await table.ann.draft("keld", "Another")).click("Send to the GMs")
    assert "one spell at a time" in await (await table.gm.slash("gm review")).click("Approve")


async def test_a_distracted_mage_cannot_research(table, designed):
    await edit_sheet(table, "Animus", "Condition", distraction="survival")
    assert "No research while struggling to survive" in await table.ann.slash("research roll")
    await edit_sheet(table, "Animus", "Condition", distraction="none")
    assert "1 of 16 successes" in await roll(table.ann, 10)


async def hand_to_borus(table, card):
    await (await table.bob.slash("character create")).submit(character_name="Borus", academics=1, sorcery=6)
    await card.fill("Hand the design", to="Borus")
    return await table.bob.slash("research status")


async def test_a_weak_mage_designs_for_another_to_finish(table):
    draft = await darkspear(table.ann, "Novice", intelligence=4)
    assert "turn on Design only" in draft
    await approve(await draft.fill("Research", design_only=True))
    card = await roll(table.ann, 11)
    assert "Hand the design to another mage" in card
    await approve(await hand_to_borus(table, card))
    assert "Borus has invented Darkspear" in await roll(table.bob, 2, 2, 2, 2, 2, 2)
    assert "Design only" not in await table.bob.slash("spellbook show", spell="Darkspear")
    assert "the mage has 11" in await table.bob.slash("spellbook teach", spell="Darkspear", student="Novice")


async def test_a_handover_carries_the_work_and_can_be_undone(table, designed):
    card = await (await roll(table.ann, 2, 19)).click("Raise the Difficulty")
    draft = await hand_to_borus(table, card)
    assert "handed over at Difficulty 17, with 3 successes" in draft
    assert "; now 17" in draft
    assert "3 of 17 successes" in await approve(draft)

    assert "Undo their actions first" in await undo(table, "Animus")
    assert "Taken back" in await undo(table, "Borus")
    assert "Taken back" in await undo(table, "Animus")
    assert "nothing that can be undone" in await table.gm.slash("gm undo", character="Borus")
    assert "Withdrawn" in await table.bob.slash("research status")
    assert "4 of 17 successes" in await roll(table.ann, 12)


async def test_a_gms_modifier_follows_a_design_that_is_handed_over(table, designed):
    await table.gm.slash("gm modifier", project="Darkspear", name="Cursed notes", value=-3)
    assert "Cursed notes -3" in await hand_to_borus(table, await roll(table.ann, 2))


async def test_changing_a_design_that_was_handed_over_loses_the_work(table, designed):
    draft = await hand_to_borus(table, await roll(table.ann, 2))
    assert "Changing the design would lose that work" in draft
    card = await approve(await draft.fill("Limits broken", powerful=True))
    assert "0 of 19 successes" in card
    assert "Design for a cycle" in card.buttons


async def test_a_finished_spell_is_taught_and_then_refined_by_the_student(table, designed):
    await roll(table.ann, 2, 2, 2, 2, 2, 2)
    await (await table.bob.slash("character create")).submit(character_name="Borus", academics=1, sorcery=6)
    await table.ann.slash("spellbook teach", spell="Darkspear", student="Borus")
    await (await table.gm.slash("gm review")).click("Grant")

    draft = await (await table.bob.slash("research start", builds_on="Darkspear")).submit()
    assert "Builds on: Darkspear" in draft
    assert "Research Difficulty: 16 (" in draft
    assert "existing spell −2" in draft
    assert "material focus" not in draft
    await approve(draft)
    assert "Borus has invented Darkspear II" in await roll(table.bob, 10, 2, 2, 2, 2, 2, 2)
