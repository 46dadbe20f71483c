"""Drafts, the talks over a proposal, and cards."""

from dataclasses import replace

import pytest

from bot.ui.odds import quote_text
from rules.odds.solve import odds
from rules.systems import installed
from tests import toy
from tests.table import SAMPLES, text_of


async def test_a_stale_card_is_redrawn_and_moves_nothing(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps")
    old = await table.ann.slash("research roll")
    await table.ann.slash("research roll")
    before = await table.stored()
    redrawn = await old.click("Research a week")
    assert "out of date" in redrawn
    assert "14 days" in redrawn
    assert redrawn.message.id == old.message.id
    assert await table.stored() == before


async def test_nobody_else_can_press_a_players_buttons(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps")
    card = await table.ann.slash("research roll")
    refused = await card.by(table.bob).click("Research a week")
    assert "Only that character's player or a GM" in refused
    assert refused.private
    await card.by(table.gm).click("Research a week")
    assert f"<@{table.gm.id}> as GM" in await table.bob.slash("research log", project="Test Spell")


async def test_a_draft_is_private_and_requotes_as_it_changes(table):
    await table.setup("GURPS")
    draft = await table.ann.draft("gurps", "Secret Plan")
    assert "Secret Plan" not in await table.bob.slash("research list")
    assert await table.bob.suggestions("research status", "project") == []
    assert "no project" in await table.bob.slash("research status", project="Secret Plan")
    form = await draft.click("Edit")
    await table.restart()
    assert "28.9 days" in draft
    assert "28.9 days" not in await form.submit(prerequisites=5)


async def test_an_impossible_project_is_refused_until_a_gm_overrides(table):
    await table.setup("GURPS")
    draft = await table.ann.draft("gurps", spec={"magery_required": 3})
    assert "requires Magery 3" in draft
    assert "Send to the GMs" not in draft.buttons
    await draft.click("Ask for an exception")
    await (await table.gm.slash("gm review")).click("Approve anyway")
    assert "A GM overrode this: The spell requires Magery 3" in await table.ann.slash("research log")


async def test_revise_counter_and_accept(table):
    await table.setup("GURPS")
    await (await table.ann.draft("gurps")).click("Send to the GMs")
    review = await (await table.gm.slash("gm review")).fill("The spell", prerequisites=6)
    assert not any(label.startswith("Approve") for label in review.buttons)
    await review.fill("Offer the revision", gm_note="That is a deep spell.", days=70)

    offer = await table.ann.sees(table.posts()[-1]).click("Open")
    assert "That is a deep spell." in offer
    assert "Prerequisites: 6" in offer
    draft = await (await offer.click("Counter")).fill("Edit", prerequisites=4)
    await draft.click("Send to the GMs")
    await (await table.gm.slash("gm review")).fill("Send back", gm_note="Agreed, if it glows.", days=70)
    card = await (await table.ann.slash("research status")).click("Accept")
    assert "0 of 4 successes" in card
    assert "In hand: 70 days" in card


async def test_editing_a_sent_proposal_or_its_sheet_voids_the_gms_card(table):
    await table.setup("GURPS")
    sent = await (await table.ann.draft("gurps")).click("Send to the GMs")
    review = await table.gm.slash("gm review")
    await (await table.ann.slash("character edit")).submit(theory=30)
    review = await review.click("Approve")
    assert "out of date" in review
    assert "Theoretical Magery: 30" in review
    assert "Draft" in await sent.fill("The spell", prerequisites=0)
    assert "out of date" in await review.click("Approve")


async def test_rejecting_and_withdrawing(table):
    await table.setup("GURPS")
    await (await table.ann.draft("gurps")).click("Send to the GMs")
    await (await table.gm.slash("gm review")).fill("Reject", gm_note="Too strong.")
    assert "Too strong." in await table.ann.sees(table.posts()[-1]).click("Open")
    await table.ann.draft("gurps", "Second Thoughts")
    assert "Withdrawn" in await (await table.ann.slash("research abandon")).click("Withdraw it")
    assert "no project under way" in await table.ann.slash("research roll")


async def test_a_batch_stops_at_the_cap_a_mishap_or_the_last_day(table):
    await table.setup("Cauldron brewing")
    await table.ann.begin("cauldron", spec={"stirs": 9}, verdict={"days": 5})
    table.dice.script(4, 3, 4, 3)
    assert "at your spending cap" in await table.ann.slash("research roll", steps=50, max_gold=5)
    table.dice.script(1, 1)
    assert "Boiled over" in await table.ann.slash("research roll", steps=50)
    assert table.mishaps() == ["Ann · Test Spell\n💥 Boiled over\nAnn's cauldron climbs out of the window."]
    table.dice.script(1, 3, 1, 3)
    assert "Stopped after 2 steps. The next step takes 1 day, with 0 in hand." in await table.ann.slash(
        "research roll", steps=50
    )


async def test_one_of_several_projects_is_inferred_or_asked_for(table):
    await table.setup("Cauldron brewing")
    await table.ann.begin("cauldron", "Soup", character="Agnes")
    await table.ann.begin("cauldron", "Stew", character="Nell")
    assert "Stew" in await table.ann.slash("research status")
    await table.ann.slash("character use", character="agnes")
    assert "Soup" in await table.ann.slash("research status")
    await table.ann.begin("cauldron", "Broth")
    assert "Which project?" in await table.ann.slash("research roll")
    assert await table.ann.suggestions("research roll", "project", "s") == [
        "Broth (Agnes)",
        "Stew (Nell)",
        "Soup (Agnes)",
    ]


async def test_an_old_form_cannot_undo_newer_play(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps")
    form = await (await table.gm.slash("gm edit", character="Ann")).pick("Study")
    await table.ann.slash("research roll")
    card = await form.submit(study_points=3)
    assert "Hours toward a study point: 84" in card
    assert "Study points earned: 3" in card


async def test_teaching_and_known_spells(table):
    await table.setup("GURPS")
    await table.bob.begin("gurps")
    await table.ann.draft("gurps")
    added = await (await table.ann.slash("spellbook add")).submit(name="Gate", effect="A door.", prerequisites=9)
    assert "now in Ann's spellbook" in added
    assert "once a GM agrees" in await table.ann.slash("spellbook teach", spell="gate", student="Bob")
    await (await table.gm.slash("gm review")).click("Grant")
    assert "taught by Ann" in await table.bob.slash("spellbook show", spell="Gate")
    assert "Only a GM" in await table.bob.slash("spellbook remove", spell="Gate")
    await (await table.gm.slash("gm undo", character="Bob")).click("Undo it")
    assert "Gate" not in await table.bob.slash("spellbook show")


async def test_the_odds_come_with_a_chart_and_what_would_help(table):
    await table.setup("AD&D 2e")
    await table.ann.draft("mage")
    odds = await table.ann.slash("research odds")
    assert odds.private
    assert "89.9 days and 1,460 gp" in odds
    assert "What would help most" in odds
    assert "by day 70" in odds.message.attachments[0].description
    assert (await odds.message.attachments[0].read()).startswith(b"\x89PNG")


async def test_a_long_log_pages_without_loss(table):
    await table.setup("Cauldron brewing", time="free")
    await table.ann.begin("cauldron")
    table.dice.script(*[1, 2] * 40)
    await table.ann.slash("research roll", steps=40)
    page = await table.ann.slash("research log")
    text = page.text
    while "Older" in page.buttons:
        page = await page.click("Older")
        text += text_of(page.message)
    assert text.count("🎲 Stir") == 40
    assert "Approved" in page


async def test_a_long_batch_sums_up_its_earlier_steps_and_tells_the_last_in_full(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps")
    table.dice.script(6, 5, 5, 6, 5, 5, 3, 3, 3, 6, 6, 6)
    card = await table.ann.slash("research roll", steps=20)
    earlier, last = card.text.split("Last step")
    assert "Opening study: 14 days · Research: 21 days" in earlier
    assert "Research roll: failure ×2, success\n" in earlier
    assert "3d6 [6, 6, 6] → 18" in last
    assert "Recovery: 14 days" in last
    assert "3d6 [3, 3, 3] → 9" in await table.ann.slash("research log")


async def test_a_card_with_no_days_in_hand_offers_to_ask_for_more(table):
    await table.setup("GURPS")
    card = await table.ann.begin("gurps", verdict={"days": 0})
    assert "Keep going" not in card.buttons
    assert (await card.click("Ask for more days")).form


@pytest.mark.parametrize("system", installed())
async def test_the_first_roll_is_at_most_the_tenth_action(table, system):
    sheet, spec = SAMPLES[system]
    await table.gm.slash("gm setup", game=installed()[system].game)
    form = await table.ann.slash("research start")
    form = form if form.form else await form.click(installed()[system].title)
    form = await (await form.submit(character_name="Ann", **sheet)).click("Describe the spell")
    await (await form.submit(name="First", effect="It works.", **spec)).click("Send to the GMs")
    await (await table.gm.sees(table.posts()[-1]).click("Open")).click("Approve")
    assert "So far: 0" not in (card := await table.ann.slash("pray" if system == "priest" else "research roll"))
    assert "Under way" in card
    assert sum(line[:2] == ("GATEWAY", "INTERACTION_CREATE") for line in table.env.backend.transcript) <= 10


async def test_a_revision_says_what_changed_but_no_secret(table):
    await table.setup("priest")
    await (await table.ann.draft("priest")).click("Send to the GMs")
    review = await (await table.gm.slash("gm review")).fill("The spell", spell_level=3)
    await review.fill("Offer the revision", standing=17, gm_note="Too strong.")
    card = await table.ann.slash("research status")
    assert "Spell level: 2 → 3" in card
    assert card.text.count("Too strong.") == 1
    assert "Standing" not in card


async def test_the_table_sees_a_granted_spell_and_the_book_opens_it(table):
    await table.setup("AD&D 2e")
    await table.ann.begin("priest", "Ward: of embers")
    table.dice.script(1, 1, 1)
    await table.ann.slash("pray", steps=2)
    granted = await (await table.gm.slash("gm review")).click("Grant")
    assert not granted.private
    assert "Researched by Ann" in await (await table.ann.slash("spellbook show")).pick("Ward: of embers")
    assert "priestly ritual" in await table.ann.slash("rules")


def test_a_project_that_may_never_end_still_has_a_card():
    endless = replace(odds(toy.SYSTEM, toy.SYSTEM.view()), success=0, mishap=0, unresolved=1, days=None, gold=None)
    assert "may never end" in quote_text([endless], neutral=False)
