"""5e one-chance learning, with each of its side rules, played through the bot."""

import pytest

BEAST, ADDICTION, EXPLOSION, ALIGNMENT, DEFILEMENT, MONSTER = range(1, 7)


@pytest.fixture
async def ann(table):
    """A player whose sheet changes need no GM. Her wizard is level 5, and rolls at +0 for a level 3 spell."""
    await table.setup("D&D 5e", sheets="trusted")
    return table.ann


async def edit_sheet(player, label, **typed):
    return await (await player.slash("character show")).fill(label, **typed)


async def approve(table, draft):
    await draft.click("Send to the GMs")
    await (await table.gm.slash("gm review")).click("Approve")


async def make_the_roll(player, *faces):
    card = await player.slash("experiment")
    player.table.dice.script(*faces)
    card = await card.click("Make the one roll")
    assert not player.table.dice.faces
    return card


async def fail_at_fireball(player):
    await player.begin("risk", "Fireball")
    assert "can never try again" in await make_the_roll(player, 5)


async def suffer(player, risk, *faces, **draft):
    """Learn a spell with one Risk, which comes true."""
    await player.begin("risk", "Wings", spec={"risk": 1}, **draft)
    return await make_the_roll(player, 6, risk, 50, *faces)


async def test_from_proposal_to_spellbook(table, ann):
    draft = await ann.draft("risk", "Fireball")
    assert "Success 16.7% · Mishap 0%" in draft
    await approve(table, draft)

    card = await ann.slash("experiment", risk=2)
    assert "7 of 7 days" in card
    assert "Success 50% · Mishap 75%" in card
    assert "2 Risks, each 50% likely to come true (the proposal had 0)" in card

    await table.restart()
    table.dice.script(4, BEAST, 50, MONSTER, 51)
    card = await ann.slash("research roll", steps=5)
    assert "There is no going back" in card
    assert len(table.dice.faces) == 5
    done = await card.click("Make the one roll")
    assert "making 6" in done
    assert "Create Monster threatens, and passes" in done
    assert "Ann has learned Fireball" in done
    assert [post.splitlines()[1] for post in table.mishaps()] == ["💥 Mark of the Beast"]
    assert "Charisma: 9" in await ann.slash("character show")
    page = await ann.slash("spellbook show", spell="Fireball")
    assert "Risk: 2" in page
    assert "7 days" in page


async def test_the_risk_and_the_study_can_change_until_the_roll(ann):
    card = await ann.begin("risk", spec={"study": "rushed", "risk": 3})
    card = await card.click("Keep going")
    assert "1 of 1 days" in card
    assert "d6 +2" in card
    assert "d6 −1" in await ann.slash("experiment", risk=0)
    assert "0 to 20" in await ann.slash("experiment", risk=21)
    card = await (await ann.slash("research status")).fill("Change the kind of study", study="normal")
    assert "1 of 7 days" in card
    assert "d6 +1" in await card.fill("Choose Risk…", risk=1)


async def test_a_second_tap_is_no_second_roll(table, ann):
    await ann.begin("risk", "Fireball")
    first, second = await ann.slash("experiment"), await ann.slash("research roll")
    table.dice.script(1, 6)
    assert "can never try again" in await first.click("Make the one roll")
    await second.click("Make the one roll")
    assert list(table.dice.faces) == [6]
    assert "Fireball" not in await ann.slash("spellbook show")


async def test_a_bar_holds_under_another_spelling_until_a_gm_lifts_it(table, ann):
    await fail_at_fireball(ann)
    draft = await ann.draft("risk", "FÍRE-ball")
    assert "The one chance at this spell is gone" in draft
    await draft.click("Ask for an exception")
    review = await table.gm.slash("gm review")
    assert "Barred spells: Fireball" in review
    await review.click("Approve anyway")
    assert "/gm lift" in await ann.slash("experiment", risk=5)

    assert "Only a GM" in await ann.slash("gm lift", character="Ann")
    assert "Lifted: Fireball" in await table.gm.slash("gm lift", character="Ann")
    await table.gm.slash("gm grant", days=7)
    assert "has learned" in await make_the_roll(ann, 6)


async def test_a_misspelt_bar_goes_to_a_gm_even_where_approval_is_automatic(table, ann):
    await fail_at_fireball(ann)
    await table.settings(approval="automatic")
    draft = await ann.draft("risk", "Firebal")
    assert "close to Fireball" in draft
    assert "Waiting for a GM" in await draft.click("Ask for an exception")
    assert "Under way" in await (await ann.draft("risk", "Wings")).click("Send to the GMs")


async def test_a_hopeless_roll_is_warned_of_and_can_add_a_risk(ann):
    card = await ann.begin("risk", sheet={"level": 17}, spec={"spell_level": 9})
    assert "This roll cannot succeed" in card
    card = await make_the_roll(ann, 2, MONSTER, 1, 1)
    assert "one more Risk" in card
    assert "CR 27 monster" in await ann.slash("character show")


async def test_every_modifier_and_what_it_costs(table, ann):
    draft = await ann.draft("risk", "Wings", spec={"study": "extended"})
    await edit_sheet(ann, "Lab and library", laboratory=2000, library=2000, spellbooks=2)
    table.dice.script(1)
    await edit_sheet(ann, "Household", apprentice="trained")
    draft = await draft.fill("Workplace", lab=True, written_copy=True)
    assert "level 8 or higher" in await draft.fill("Assistance", tutor_level=7)
    draft = await (await ann.slash("research status")).fill("Assistance", familiar=True, outsider=True, tutor_level=8)
    assert "d6 +8" in draft
    await approve(table, draft)

    table.dice.script(2)
    assert "90 days, 500 gp" in await ann.slash("experiment")
    assert "has learned" in await make_the_roll(ann, 1)
    owed = await table.gm.slash("gm queue")
    assert all(creditor in owed for creditor in ("a familiar", "an outsider", "a tutor"))
    sheet = await table.gm.slash("gm lift", character="Ann", consequence="outsider")
    assert sheet.text.count("Debt:") == 2


async def test_another_character_tutors(table, ann):
    await ann.begin("risk", "Wings")
    await (await table.bob.slash("character create")).submit(character_name="Ysolde", level=7)
    assert "level 8 or higher" in await (await table.bob.slash("research assist", project="Wings")).submit()
    await table.bob.slash("character levelup")
    await (await table.bob.slash("research assist", project="Wings")).submit()
    await (await table.gm.slash("gm review")).click("Grant")
    assert "tutor +1" in await make_the_roll(ann, 5)
    assert "Owes a steep price to Ysolde" in await ann.slash("character show")


async def test_a_pause_interrupts_extended_study(ann):
    card = await (await ann.begin("risk", spec={"study": "extended"})).click("Study")
    assert "7 of 90 days" in card
    assert "Pausing it part-way loses its +1" in card
    assert "costs Extended Study its +1" in await ann.slash("research pause")
    assert "d6 +0" in await ann.slash("research resume")


async def test_the_apprentice_and_the_lab_run_on_the_wizards_clock(table, ann):
    await table.settings(time="free")
    await ann.draft("risk")
    table.dice.script(1)
    sheet = await edit_sheet(ann, "Household", apprentice="new")
    assert "Apprentice leaves: in 1,080 days" in sheet
    sheet = await sheet.pick("Commission a lab")
    sheet = await sheet.fill("Let time pass", days=180)
    assert "Apprentice: trained" in sheet
    assert "Lab equipment: 2,000 gp" in sheet
    assert "leaves to work alone" in await sheet.fill("Let time pass", days=900)


async def test_addiction_withdrawal_and_the_cure(table, ann):
    assert "A fix costs 7 gp a day" in await suffer(ann, ADDICTION, 6, 6, 3, 2)
    assert "70 gp" in await edit_sheet(ann, "Let time pass", days=10)
    sheet = await edit_sheet(ann, "Addiction", withdrawal=True)
    assert "Cure the addiction…" not in sheet.options
    assert "withdrawal −4" in await ann.draft("risk", "Mist")
    table.dice.script(2)
    cured = await (await table.gm.slash("gm edit", character="Ann")).fill("Cure the addiction")
    assert "falls to level 3" in cured
    assert "Affliction" not in cured


async def test_an_explosion_takes_the_lab_and_the_library(table, ann):
    draft = await ann.draft("risk", spec={"risk": 1})
    await edit_sheet(ann, "Lab and library", laboratory=2000, library=500, library_nearby=True)
    draft = await draft.fill("Workplace", lab=True)
    assert "an explosion would destroy it" in draft
    await approve(table, draft)
    await make_the_roll(ann, 6, EXPLOSION, 1, 6, 4, 1)
    assert "11 magic flame damage, or 5" in table.mishaps()[0]
    assert "The lab is destroyed. The library burns." in table.mishaps()[0]
    assert " gp" not in await ann.slash("character show")


async def test_a_defilement_follows_the_surroundings(table, ann):
    draft = await ann.draft("risk", spec={"risk": 1})
    await approve(table, await draft.fill("Workplace", surroundings="populated"))
    await make_the_roll(ann, 6, DEFILEMENT, 1, 3)
    assert "3 bystanders" in await ann.slash("character show")


async def test_an_alignment_slips(ann):
    await suffer(ann, ALIGNMENT, 2)
    assert "Alignment: neutral evil" in await ann.slash("character show")


@pytest.mark.parametrize(("ruling", "forfeit"), [("Confirm the madness", True), ("Spare", False)])
async def test_madness_waits_for_a_gm(table, ann, ruling, forfeit):
    await suffer(ann, ALIGNMENT, sheet={"alignment": "chaotic_evil"})
    assert not (await ann.slash("character show")).buttons
    assert "brink of madness" in await ann.draft("risk", "Mist")
    await (await table.gm.slash("gm review")).click(ruling)
    assert ("Send to the GMs" not in (await ann.slash("research status", project="Mist")).buttons) is forfeit


async def test_a_spell_cannot_be_taught(table, ann):
    await ann.begin("risk", "Wings")
    await make_the_roll(ann, 6)
    await table.bob.draft("risk")
    assert "cannot be taught" in await ann.slash("spellbook teach", spell="Wings", student="Bob")


async def test_the_odds_tables_follow_the_bx_house_rule(table, ann):
    async def last_page():
        page = await ann.slash("rules")
        while "Base modifier" not in page:
            page = await page.click("Next")
        return page

    assert "17-20 +5 +4 +3 +2 +1 +0 -1 -2 -3\n" in await last_page()
    await (await table.gm.slash("gm houserules")).fill("Edition", bx=True)
    assert "17-20 +5 +4 +3 +2 +1 +0\n" in await last_page()
    assert "up to level 6" in await ann.draft("risk", sheet={"level": 13}, spec={"spell_level": 7})


async def test_a_new_level_brings_one_drawn_spell_and_one_picked(table, ann):
    await ann.draft("risk")
    rows = b"name,spell_level\nAnvil,1\nBellows,3\nCataclysm,9\n"
    await table.gm.slash("gm spells", file=("spells.csv", rows))
    sheet = await ann.slash("character levelup")
    table.dice.script(2)
    sheet = await sheet.click("Draw a spell")
    assert "too high" in await sheet.fill("Pick a spell", spell="Cataclysm")
    await (await ann.slash("character show")).fill("Pick a spell", spell="anvil")
    assert "Drawn at a new level" in await ann.slash("spellbook show", spell="Bellows")
    assert "Picked at a new level" in await ann.slash("spellbook show", spell="Anvil")
    assert "Draw a spell for the new level" not in (await ann.slash("character show")).buttons
