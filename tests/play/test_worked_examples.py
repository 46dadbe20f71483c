"""The texts' own examples, played through the bot with their dice, across a restart."""

from tests.table import text_of


async def test_marvin_goes_from_a_new_server_to_his_first_roll_in_ten_actions(table):
    gm, marvin = table.gm, table.ann
    await (await gm.slash("gm setup")).click("GURPS")  # 1, 2
    form = await marvin.slash("research start")  # 3
    ready = await form.submit(character_name="Marvin", theory=15, magery=2)  # 4
    draft = await ready.fill("Describe the spell", name="Create Water", effect="Water.", prerequisites=2)  # 5, 6
    assert draft.private
    assert "Success 100% · Mishap 3.7%" in draft
    assert "28.9 days" in draft
    await draft.click("Send to the GMs")  # 7
    notice = table.posts()[-1]
    assert notice.content == f"<@{gm.id}> A proposal waits for a GM."
    await (await gm.sees(notice).click("Open")).click("Approve")  # 8, 9
    assert table.posts()[-1].content == f"<@{marvin.id}> Your proposal is approved."

    table.dice.script(4, 5, 5)
    card = await marvin.slash("research roll", steps=3)  # 10
    assert not card.private
    assert "3d6 [4, 5, 5] → 14, needing 15 or less (Theoretical Magery 15, Magery +2, spell modifier −2)" in card
    assert "1 of 2 successes" in card

    await table.restart()
    table.dice.script(6, 5, 5, 2, 3, 3)
    card = await card.click("Research a week")
    assert "→ 16" in card
    card = await card.click("Research a week")
    assert "Marvin has worked out Create Water" in card
    assert "In all: 35 days" in card
    page = await marvin.slash("spellbook show", spell="create water")
    assert "Researched by Marvin" in page
    assert "35 days" in page


async def test_karna_is_answered_on_the_third_day(table):
    await table.setup("AD&D 2e")
    karna = table.ann
    ready = await (await karna.slash("pray")).submit(character_name="Karna", level=5, wisdom=15, god="lesser")
    draft = await ready.fill("Describe the spell", name="Ember Ward", spell_level=2, sphere="major")
    await draft.click("Send to the GMs")
    approved = await (await table.gm.slash("gm review")).fill("Approve with", standing=10)
    assert "Standing with the god: 0% → 10%" in approved

    table.dice.script(4, 2, 78)
    assert "800 gp" in await karna.slash("pray")
    card = await karna.slash("pray")
    await table.restart()
    table.dice.script(1, 7, 49)
    card = await card.click("Keep going")
    assert "3 days, 1,400 gp" in card

    assert "Only a GM" in await card.click("Review (GM)")
    ruling = await card.by(table.gm).click("Review (GM)")
    assert ruling.private
    assert "Finished" in await ruling.click("Grant")
    assert "Ember Ward" in await karna.slash("spellbook show")

    gms_log, players_log = await table.gm.slash("research log", project="Ember Ward"), await karna.slash("research log")
    assert "d100 → 78, needing 55 or less" in gms_log
    assert "d100 → 49" in gms_log
    assert "d20 → 7, needing 13 or less" in players_log
    seen = "\n".join(map(text_of, table.channel.history(viewer=karna.actor)))
    assert not any(secret in seen for secret in ("d100", "55%", "tanding: "))


async def test_the_exploding_chickens_go_wrong_and_then_right(table):
    await table.setup("d20")
    chickens = "range 40 ft, cold, Exploding +3, summon material, 1 HD"
    await table.ann.begin(
        "spellcraft", "Exploding Chickens", spec={"characteristics": chickens}, verdict={"master_dc": 18}
    )

    table.dice.script(10, 10, 10)
    await table.ann.slash("research roll", steps=10)
    assert "/experiment" in await table.ann.slash("research roll")
    table.dice.script(2)
    card = await table.ann.slash("experiment", site="The inn's hayloft")
    assert "making 7" in card
    assert "needing 15 or more" in card
    assert len(table.mishaps()) == 1

    await table.restart()
    table.dice.script(10, 10, 10)
    card = await card.click("Keep going")
    form = await table.ann.slash("experiment")
    table.dice.script(10)
    await form.submit(site="A quarry")
    table.dice.script(10, 10)
    await table.ann.slash("research roll", steps=2)
    table.dice.script(13)
    assert "Finished" in await table.ann.slash("experiment", site="A quarry", steps=5)
    assert "Exploding Chickens" in await table.ann.slash("spellbook show")
    assert len(table.mishaps()) == 1
