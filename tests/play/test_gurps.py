"""GURPS Theoretical Magery, with each of its side rules, played through the bot."""

import pytest

LIST = b"name,prerequisites,magery required,very hard\nDamp,0,0,no\nDeluge,5,1,yes"


@pytest.fixture
async def ann(table):
    """A player whose sheet changes need no GM. Her mage has Theoretical Magery 15 and Magery 2."""
    await table.setup("GURPS", sheets="trusted")
    return table.ann


async def upload_list(table):
    assert "2 spells imported" in await table.gm.slash("gm spells", file=("spells.csv", LIST))


async def knowing_deluge(table, player):
    await upload_list(table)
    await (await player.slash("character create")).submit(character_name="Marvin", theory=15, magery=2)
    return await (await player.slash("spellbook add", name="Deluge")).submit()


async def test_from_proposal_to_spellbook_by_way_of_both_criticals(table, ann):
    card = await ann.begin("gurps", "Create Water", spec={"prerequisites": 3})
    table.dice.script(3, 3, 3, 6, 6, 5)
    card = await card.click("Keep going")
    assert "critical failure" in card
    assert "1 of 3 successes" in card
    assert "So far: 42 days" in card
    assert len(table.mishaps()) == 1

    await table.restart()
    table.dice.script(1, 1, 2)
    card = await card.click("Research a week")
    assert "counts as two successes" in card
    assert "a character point for Theoretical Magery" in card
    assert "49 days" in await ann.slash("spellbook show", spell="Create Water")
    sheet = await ann.slash("character show")
    assert "Theoretical Magery: 15" in sheet
    assert "Study points earned: 1" in sheet
    assert "Hours toward a study point: 20" in sheet


async def test_an_early_break_restarts_the_three_weeks(ann):
    await ann.begin("gurps")
    await ann.slash("research roll", steps=2)
    assert "they will start again" in await ann.slash("research pause")
    assert "is paused" in await ann.slash("research roll")
    assert "3 unbroken weeks of study" in await ann.slash("research resume")
    assert "Research roll" not in await ann.slash("research roll", steps=2)
    assert "Research roll" in await ann.slash("research roll")


async def test_a_later_break_costs_a_week_of_ramping_up(table, ann):
    await ann.begin("gurps")
    table.dice.script(3, 3, 3)
    card = await ann.slash("research roll", steps=3)
    card = await (await card.pick("Pause")).click("Resume")
    card = await card.click("Research a week")
    assert "Ramping up: 7 days" in card
    assert "Research roll" not in card
    table.dice.script(3, 3, 3)
    assert "In all: 35 days" in await card.click("Research a week")


async def test_turning_to_another_spell_takes_a_break_and_the_hours_carry_over(table, ann):
    await ann.begin("gurps", "First")
    await ann.slash("research roll", steps=2)
    await (await ann.draft("gurps", "Second")).click("Send to the GMs")
    assert "one spell at a time" in await (await table.gm.slash("gm review")).click("Approve")
    await ann.slash("research pause")
    await (await table.gm.slash("gm review")).click("Approve")
    assert "a character point" in await ann.slash("research roll", steps=3)
    assert "one spell at a time" in await ann.slash("research resume")


async def test_a_target_under_three_is_refused(ann):
    draft = await ann.draft("gurps", spec={"prerequisites": 15})
    assert "The target is 2" in draft
    assert "Send to the GMs" not in draft.buttons


async def test_the_campaigns_list_gives_the_chart_and_fills_in_a_draft(table, ann):
    async def chart():
        page = await ann.slash("rules")
        while "Spell research modifier chart" not in page:
            page = await page.click("Next")
        return page

    assert "Empty until a GM uses /gm spells" in await chart()
    await upload_list(table)
    assert "Modifier  Spell\n       0  Damp\n       8  Deluge" in await chart()
    await (await ann.slash("character create")).submit(character_name="Marvin", theory=15, magery=2)
    draft = await (await ann.slash("research start", name="deluge")).submit()
    assert "3d6, 9 or less" in draft
    assert "Successes needed: 8" in draft


async def test_a_starting_spell_over_modifier_three_draws_a_notice(table, ann):
    entered = await knowing_deluge(table, ann)
    assert "is now in Marvin's spellbook" in entered
    assert "Its modifier is 8" in entered
    assert "modifier" not in await (await ann.slash("spellbook add", name="Damp")).submit()


async def test_a_known_spell_is_translated_into_another_school(table, ann):
    await knowing_deluge(table, ann)
    await (await ann.slash("character show")).fill("Schools", main_school="Hermetic", schools="Runic 13")
    draft = await (await ann.slash("research start", builds_on="Deluge")).submit(name="Runic Deluge")
    assert "School: Runic" in draft
    assert "3d6, 13 or less (Theoretical Magery 13, Magery +2, spell modifier −8, translation +6)" in draft
    assert "Successes needed: 2" in draft
    await draft.click("Send to the GMs")
    await (await table.gm.slash("gm review")).click("Approve")
    table.dice.script(4, 4, 5, 4, 4, 5)
    assert "In all: 28 days" in await ann.slash("research roll", steps=4)
    page = await ann.slash("spellbook show", spell="Runic Deluge")
    assert "Built on: Deluge" in page
    assert "School: Runic" in page


async def test_translating_takes_a_second_school_on_the_sheet(table, ann):
    await knowing_deluge(table, ann)
    draft = await (await ann.slash("research start", builds_on="Deluge")).submit()
    draft = await draft.fill("School", school="Runic")
    assert "Theoretical Magery in a second school" in draft
    assert "Send to the GMs" not in draft.buttons

    await (await ann.slash("character show")).fill("Schools", schools="Runic 13, Druidic 10")
    assert "needs another school" in await draft.fill("School", school="")
    form = await (await ann.slash("research status")).pick("School")
    assert "translated_from" not in form.fields
    assert "translation +5" in await form.submit(school="druidic")
