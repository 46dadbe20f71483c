"""Days, gold and the ledger."""

import pytest

DAY = 24 * 3600


async def test_running_out_offers_to_ask_for_more(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps", verdict={"days": 3})
    short = await table.ann.slash("research roll")
    await short.fill("Ask for more", reason="The party is at sea")
    assert "asked already" in await (await table.ann.slash("research roll")).fill("Ask for more")
    review = await table.gm.sees(table.posts()[-1]).click("Open")
    assert "7 more days (The party is at sea)" in review
    await review.fill("Grant other days", days=11)
    assert table.posts()[-1].content == f"<@{table.ann.id}> A GM has granted your request."
    assert "In hand: 7 days" in await table.ann.slash("research roll")
    ledger = await table.ann.slash("character log")
    assert all(change in ledger for change in ("+3 days", "+11 days", "-7 days"))


async def test_a_rolled_cost_may_overdraw_the_purse_and_block_the_next_step(table):
    await table.setup("priest", gold="purse")
    await table.ann.begin("priest")
    await table.gm.slash("gm grant", gold=500, reason="Tithes")
    table.dice.script(6)
    assert "-700 gp" in await table.ann.slash("pray")
    before = await table.stored()
    assert "overdrawn" in await table.ann.slash("pray")
    assert await table.stored() == before
    await table.gm.slash("gm grant", gold=700, character="Ann")
    assert "Sacrifices" in await table.ann.slash("pray")
    assert "+500 gp: Tithes" in await table.ann.slash("character log")


async def test_days_accrue_pause_and_stop_at_a_cap_that_fits_the_next_step(table):
    async def in_hand():
        return (await table.ann.slash("character show")).text.split("Days in hand: ")[1].split()[0]

    await table.setup("GURPS", time="accruing", days_a_week=14, cap=5)
    await table.ann.draft("gurps")
    await table.env.advance_time(1.75 * DAY)
    assert await in_hand() == "3"
    assert "+3 days" in await table.ann.slash("character log")
    await table.settings(accrual_paused=True)
    await table.env.advance_time(3 * DAY)
    assert await in_hand() == "3"
    await table.settings(accrual_paused=False)
    await table.env.advance_time(0.25 * DAY)
    assert await in_hand() == "4"
    await table.env.advance_time(3 * DAY)
    assert await in_hand() == "5"
    await (await table.ann.slash("research status")).click("Send to the GMs")
    await (await table.gm.slash("gm review")).click("Approve")  # which grants nothing, where days accrue
    await table.env.advance_time(3 * DAY)
    assert await in_hand() == "7"
    assert "In hand: 0 days" in await table.ann.slash("research roll")


@pytest.mark.parametrize(("old_cap", "new_cap", "kept"), [(100, 10, 20), (10, 100, 10)])
async def test_a_new_cap_leaves_what_has_accrued_alone(table, old_cap, new_cap, kept):
    await table.setup("GURPS", time="accruing", cap=old_cap)
    await table.ann.draft("gurps")
    await table.env.advance_time(20 * DAY)
    await table.settings(cap=new_cap)
    assert f"Days in hand: {kept} days" in await table.ann.slash("character show")


async def test_automatic_approval_tops_up_and_skips_systems_that_ask_a_gm(table):
    await table.setup("GURPS, priest", approval="automatic")
    for name in ("First", "Second"):
        assert "In hand: 35 days" in await (await table.ann.draft("gurps", name)).click("Send to the GMs")
        await (await table.ann.slash("research abandon")).click("Abandon it")
    assert "Waiting for a GM" in await (await table.bob.draft("priest")).click("Send to the GMs")


async def test_trusted_players_edit_their_own_sheets(table):
    await table.setup("priest", sheets="trusted")
    await table.ann.begin("priest")
    assert "Priest level: 5 → 6" in await table.ann.slash("character levelup")
    assert "Nothing waits" in await table.gm.slash("gm queue")
