"""Gwen runs AD&D for five players on Thursdays. They roll real dice, and nobody reads a manual."""

from tests.stories.steps import balances, ledger_totals, mentions, open_notice, roll
from tests.table import text_of

WEEK = 7 * 24 * 3600


async def test_five_thursdays(table):
    table.cat, table.dev, table.eve = map(table.join, ("Cat", "Dev", "Eve"))
    for thursday in (
        the_bot_is_invited,
        the_party_comes_home_rich,
        a_die_is_misread,
        mirt_finishes_hush_and_teaches_it,
        the_books_are_closed,
    ):
        await thursday(table)
        await table.env.advance_time(WEEK)


async def the_bot_is_invited(table):
    gwen, ann = table.gm, table.ann

    await gwen.slash("gm setup", game="AD&D 2e")
    form = await ann.slash("pray")
    ready = await form.submit(character_name="Karna", level=5, wisdom=15, deity="Agni")
    draft = await ready.fill("Describe the spell", name="Ember Ward", effect="Embers circle her.", spell_level=2)
    await draft.click("Send to the GMs")
    await (await open_notice(gwen)).fill("Approve with", standing=10)
    first = await roll(ann, 4, command="pray")

    # Discord is answered once for each command, click and form.
    actions = [request for request in table.env.http_requests if request.path.endswith("/callback")]
    assert len(actions) <= 10
    assert not first.private
    assert "d6 → 4" in first
    assert "800 gp" in first
    assert len(mentions(gwen)) == len(mentions(ann)) == 1


async def the_party_comes_home_rich(table):
    gwen, bob = table.gm, table.bob

    # Bob asks for far too much of a first-level spell.
    draft = await bob.draft("mage", "Hush", "Mirt", spec={"spell_level": 1}, effect="Silence for a mile around.")
    await draft.click("Send to the GMs")
    review = await (await open_notice(gwen)).fill("The spell", spell_level=3)
    assert "Approve" not in review.buttons
    await review.fill("Offer the revision", gm_note="A mile of silence is third level at least.")

    offer = await open_notice(bob)
    assert offer.private
    assert "third level at least" in offer
    assert "Spell level: 3" in offer
    draft = await (await offer.click("Counter")).fill("Edit", spell_level=2, effect="Silence in one room.")
    assert "33%" in draft
    await draft.click("Send to the GMs")
    review = await open_notice(gwen)
    assert "Silence in one room." in review
    await review.fill("Approve with", days=56)

    # Cat's priest will pray beside Karna. Dev's mage only wants to learn, and Eve's has a plan of her own.
    form = await table.cat.slash("character create", system="priest")
    await form.submit(character_name="Illona", level=12, deity="Agni")
    await (await table.cat.slash("research assist", project="Ember Ward")).submit()
    await (await open_notice(gwen)).fill("Grant", standing=20)
    assert "offer of help" in mentions(table.cat)[0]
    assert "helper has joined" in mentions(table.ann)[-1]
    await (await table.dev.slash("character create", system="mage")).submit(character_name="Pell", level=3)
    await (await table.eve.draft("mage", "Slay Everyone", "Vex", spec={"spell_level": 1})).click("Send to the GMs")
    await (await open_notice(gwen)).fill("Reject", gm_note="No.")
    assert "No." in await open_notice(table.eve)

    # From here on spells are paid for from the hoard, and everyone rolls at the table.
    assert "GM" in await bob.slash("research roll", dice="1")
    await table.settings(gold="purse", real_dice="everyone")
    await gwen.slash("gm grant", gold=5000, reason="The dragon's hoard")
    assert await balances(bob, "Mirt") == (56, 5000)
    assert await balances(table.ann, "Karna") == (4, 5000)


async def a_die_is_misread(table):
    gwen, ann = table.gm, table.ann

    # The god's answer is Gwen's to roll, behind her screen.
    card = await roll(gwen, 2, command="pray", project="Ember Ward", dice="88")
    assert "88" not in card
    assert "d100 → 88, needing 62 or less" in await gwen.slash("research log", project="Ember Ward")
    project, sheet = (await ann.slash("research status")).text, (await ann.slash("character show")).text
    assert await balances(ann, "Karna") == (3, 4600)

    # Ann calls her Wisdom check as 17, and the whole table hears the ritual break.
    card = await roll(ann, 3, command="pray", dice="17")
    assert "d20 → 17, needing 13 or less" in card
    assert "real dice" in card
    [mishap] = table.mishaps()
    assert "level 6" in mishap
    assert "level 6" in await ann.slash("character show")
    assert await balances(ann, "Karna") == (2, 4000)

    # It was a 7.
    assert "Only a GM" in await ann.slash("gm undo", character="Karna")
    question = await gwen.slash("gm undo", character="Karna")
    assert "d20 → 17" in question
    await question.click("Undo it")
    assert (await ann.slash("research status")).text == project
    assert (await ann.slash("character show")).text == sheet
    assert await balances(ann, "Karna") == (3, 4600)
    correction = text_of(table.posts()[-1])
    assert correction.startswith("Karna · Ember Ward\nCorrection")
    assert mishap.splitlines()[2] in correction

    card = await roll(ann, 3, 62, command="pray", dice="7")
    assert "d20 → 7, needing 13 or less" in card
    await (await open_notice(gwen)).click("Grant the spell")
    assert "3 days and 1,800 gp" in await ann.slash("spellbook show", spell="Ember Ward")
    assert "(undone)" in await table.bob.slash("research log", project="Ember Ward")


async def mirt_finishes_hush_and_teaches_it(table):
    gwen, bob, dev = table.gm, table.bob, table.dev

    # Three weeks of preparation and three of research cost only time and gold.
    await roll(bob, steps=3)
    await roll(bob, 5, 2, 3, steps=3)
    assert "d100 → 71, needing 33 or less" in await roll(bob, 1, dice="71")
    # Bob is fetching the pizza, so Gwen rolls for him.
    assert "d100 → 54, needing 33 or less" in await roll(gwen, 4, project="Hush", dice="54")
    assert f"<@{gwen.id}> as GM" in await bob.slash("research log")

    # The eight weeks that Gwen granted are gone, so Bob asks for one more.
    await (await roll(bob)).fill("Ask for more", reason="So close")
    await (await open_notice(gwen)).click("Grant")
    done = await roll(bob, 3, dice="33")
    assert "d100 → 33, needing 33 or less" in done
    assert "63 days, 360 gp" in done
    assert "Finished" in done

    await bob.slash("spellbook teach", spell="Hush", student="Pell")
    assert "Hush" not in await dev.slash("spellbook show")
    await (await open_notice(gwen)).click("Grant")
    assert len(mentions(dev)) == 1
    page = await dev.slash("spellbook show", spell="Hush")
    assert "Silence in one room." in page
    assert "Spell level: 2" in page
    assert "Mirt" in page
    assert "taught" in page


async def the_books_are_closed(table):
    gwen = table.gm

    assert not (await gwen.slash("gm queue")).options
    assert set((await table.dev.slash("research list")).options) == {"Ember Ward", "Hush"}
    expected = {"Karna": (2, 4000), "Mirt": (0, 4640), "Illona": (0, 5000), "Pell": (0, 5000), "Vex": (0, 5000)}
    for character, days_and_gold in expected.items():
        assert await balances(gwen, character) == await ledger_totals(gwen, character) == days_and_gold
