"""/privacy, and what becomes of a server's data when the bot leaves."""

from bot.service import limits
from tests.safety.helpers import MISHAP, announce_server, attached, outage, parsed, roll, rows
from tests.table import Person

DAY = 24 * 3600


async def erase(person, **options):
    return await (await person.slash("privacy erase", **options)).click("Erase my data")


async def ann_elsewhere(table):
    other = await table.another_server()
    await other.setup("cauldron")
    ann = Person(other, other.guild.add_member(table.ann.actor.user), other.channel)
    await ann.begin("cauldron", "Stew")
    return ann


async def wait_days(table, days):
    for _ in range(days):
        await table.env.advance_time(DAY)


async def test_an_export_holds_the_users_own_play_and_no_secret(table):
    await table.setup("priest,cauldron", mishaps="held", rolls="blind")
    await table.ann.begin("priest", "Ember Ward", verdict={"standing": 17})
    await table.bob.begin("cauldron", "Bob's Broth")
    await table.gm.slash("gm modifier", project="Ember Ward", name="Old grudge", value=-3, secret=True)
    await table.ann.slash("pray", steps=2)
    await roll(table.bob, MISHAP)
    everything = (await attached(await table.gm.slash("gm export"))).decode()

    seen = await table.ann.slash("privacy export")
    assert seen.private
    anns, bobs = (await attached(seen)).decode(), (await attached(await table.bob.slash("privacy export"))).decode()
    assert parsed(anns.encode())["campaigns"][0]["characters"][0]["projects"][0]["name"] == "Ember Ward"
    assert "Broth" in bobs
    assert "Broth" not in anns
    assert str(table.bob.id) not in anns
    for secret in ('"standing"', "Standing with", "d100", "Old grudge", "out of the window"):
        assert secret in everything
        assert secret not in anns + bobs


async def test_after_erasure_the_id_is_in_no_row_and_the_story_still_reads(brewing):
    ann, gm = brewing.ann, brewing.gm
    await roll(ann, MISHAP)
    await ann.draft("cauldron", "Private Musing")
    await brewing.bob.begin("cauldron", "Broth", effect=f"For <@{ann.id}>.", verdict={"gm_note": f"Ask <@{ann.id}>."})
    await gm.slash("gm transfer", character="Bob", player=ann.actor)
    await gm.slash("gm transfer", character="Bob", player=brewing.bob.actor)
    assert str(ann.id) in str(await brewing.stored())

    assert "Done" in await erase(ann)
    stored = str(await brewing.stored())
    assert str(ann.id) not in stored
    assert "Private Musing" not in stored
    assert str(brewing.bob.id) in stored
    assert "For someone." in await brewing.bob.slash("research status")
    assert "climbs out of the window" in await gm.slash("research log", project="Soup")
    assert "Stir" in await gm.slash("character log", character="Ann")
    assert "Taken back" in await (await gm.slash("gm undo", character="Ann")).click("Undo it")
    assert str(ann.id) not in str(await brewing.stored())

    file = ("campaign.json", await attached(await gm.slash("gm export")))
    assert "Imported" in await gm.slash("gm import", file=file, place=brewing.channel)


async def test_the_gm_who_set_the_campaign_up_can_be_erased_too(brewing):
    await erase(brewing.gm)
    assert str(brewing.gm.id) not in str(await brewing.stored())
    await (await brewing.bob.draft("cauldron")).click("Send to the GMs")
    assert brewing.posts()[-1].content == "A proposal waits for a GM."


async def test_a_draft_that_undo_could_need_is_kept(table):
    await table.setup("priest")
    await table.ann.draft("priest", "Ward", character="Karna")
    await (await table.ann.slash("character create")).submit(character_name="Acolyte", level=1, wisdom=10)
    await (await table.ann.slash("research assist", project="Ward", character="Acolyte")).submit()
    await (await table.gm.slash("gm review")).click("Decline")
    await erase(table.ann)
    file = ("campaign.json", await attached(await table.gm.slash("gm export")))
    assert "Imported" in await table.gm.slash("gm import", file=file, place=table.channel)


async def test_other_servers_are_covered_only_when_asked_for(brewing):
    there = await ann_elsewhere(brewing)
    assert b"Stew" not in await attached(await brewing.ann.slash("privacy export"))
    assert b"Stew" in await attached(await brewing.ann.slash("privacy export", everywhere=True))
    await erase(brewing.ann)
    assert "Stew" in await there.slash("research status")
    await erase(brewing.ann, everywhere=True)
    assert str(there.id) not in str(await brewing.stored())


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(table):
    await ann_elsewhere(table)
    only_the_other = await table.stored()
    await table.setup("cauldron")
    await table.ann.begin("cauldron")
    table.env.backend.remove_guild(table.guild.id)
    await table.env.settle()
    await wait_days(table, limits.KEEP_DAYS - 1)
    assert len(await rows(table, "campaigns")) == 2
    await wait_days(table, 2)
    assert await table.stored() == only_the_other


async def test_a_removal_while_the_bot_was_off_is_noticed_at_the_next_start(brewing):
    del brewing.env.backend.guilds[brewing.guild.id]
    await brewing.restart()
    await wait_days(brewing, limits.KEEP_DAYS + 1)
    assert not any((await brewing.stored()).values())


async def test_an_outage_deletes_nothing(brewing):
    before = await brewing.stored()
    await outage(brewing)
    await wait_days(brewing, limits.KEEP_DAYS + 2)
    assert await brewing.stored() == before


async def test_inviting_the_bot_back_in_time_keeps_everything(brewing):
    before = await brewing.stored()
    brewing.env.backend.emit("GUILD_DELETE", {"id": str(brewing.guild.id)})
    await wait_days(brewing, limits.KEEP_DAYS - 1)
    assert await brewing.stored() != before
    await announce_server(brewing)
    await wait_days(brewing, 3)
    assert await brewing.stored() == before


async def test_a_gm_can_delete_a_campaign_at_once(brewing):
    assert "type its name" in await brewing.gm.slash("gm delete", name="Another")
    assert "are deleted" in await brewing.gm.slash("gm delete", name="The Table")
    assert not any((await brewing.stored()).values())


async def test_erasing_everywhere_finds_a_campaign_that_was_only_set_up(table):
    await table.gm.slash("gm setup", game="GURPS")
    assert str(table.gm.id) in repr(await table.stored())
    await (await table.gm.slash("privacy erase", everywhere=True)).click("Erase my data")
    assert str(table.gm.id) not in repr(await table.stored())
