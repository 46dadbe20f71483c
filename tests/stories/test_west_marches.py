"""A month on a play-by-post 5e server. Gwen owns it; Mara and Theo run the game, and each plays a wizard too."""

from tests.stories.steps import balances, ledger_totals, mentions, open_notice, roll
from tests.table import text_of

DAY = 24 * 3600
BEAST, EXPLOSION = 1, 3  # faces of the die that picks a Risk


async def test_a_month_in_the_marches(table):
    for days_later, chapter in (
        (0, the_server_opens),
        (1, the_gms_are_nudged_and_rule_on_each_other),
        (6, the_first_week_of_downtime_is_spent),
        (7, the_host_restarts_the_bot),
        (9, bob_is_gone),
        (4, someone_deletes_the_mishap_channel),
        (3, the_ledgers_add_up),
    ):
        await table.env.advance_time(days_later * DAY)
        await chapter(table)


async def in_own_post(table, person):
    """Everyone does their downtime in a forum post of their own."""
    await table.bot.get_channel(table.forum.id).create_thread(name=person.actor.name, content="My downtime")
    await table.env.settle()
    return person.at(next(post for post in table.forum.threads if post.name == person.actor.name))


async def approve(review):
    """Downtime is the currency here, so no days come with an approval."""
    return await review.fill("Approve with", days=0)


async def make_the_roll(player, *faces):
    card = await roll(player, command="experiment")
    player.table.dice.script(*faces)
    done = await card.click("Make the one roll")
    assert not player.table.dice.faces
    return done


async def the_server_opens(table):
    guild = table.guild
    table.gms = guild.create_role("GMs", mentionable=True)
    table.forum, table.omens = guild.create_forum_channel("downtime"), guild.create_text_channel("omens")
    table.screen = table.private_channel("behind-the-screen")
    await table.gm.slash(
        "gm setup", game="D&D 5e", gm_role=table.gms, gm_channel=table.screen, mishap_channel=table.omens
    )
    await table.settings(time="accruing", cap=21, gold="purse", approval="another_gm")

    table.mara, table.theo = [await in_own_post(table, table.join(name, table.gms)) for name in ("Mara", "Theo")]
    table.ann, table.bob, table.cat = [
        await in_own_post(table, one) for one in (table.ann, table.bob, table.join("Cat"))
    ]

    # Gwen forgot to let the GMs into their own channel.
    assert f"{table.gms.mention} cannot read {table.screen.mention}" in await table.mara.slash("gm doctor")
    server = table.bot.get_guild(guild.id)
    await server.get_channel(table.screen.id).set_permissions(server.get_role(table.gms.id), view_channel=True)
    await table.env.settle()
    assert "All is well" in await table.mara.slash("gm doctor")

    for player, wizard, spell, risk in (
        (table.ann, "Isolde", "Wings", 1),
        (table.mara, "Morwen", "Fireball", 0),
        (table.theo, "Tam", "Thunderhead", 1),
        (table.bob, "Brannoc", "Stoneskin", 0),
    ):
        draft = await player.draft("risk", spell, wizard, spec={"risk": risk})
        if wizard == "Brannoc":
            await (await player.slash("character show")).fill("Lab and library", laboratory=2000)
            draft = await draft.fill("Workplace", lab=True)
        await draft.click("Send to the GMs")
        await table.env.advance_time(60)
    assert "left for another GM" in await table.theo.slash("gm grant", gold=300, reason="Starting funds")
    await table.mara.slash("gm grant", character="Tam", gold=300, reason="Starting funds")

    # Proposals go to the GMs' channel, and even a GM's own waits there for the other.
    proposals = table.posts(table.screen)
    assert [post.content.split()[0] for post in proposals] == [table.gms.mention] * 4
    assert "Isolde: Wings" in text_of(proposals[0])
    assert "once a day" in await (await table.ann.slash("research status")).pick("Nudge the GMs")


async def the_gms_are_nudged_and_rule_on_each_other(table):
    mara, theo, ann = table.mara, table.theo, table.ann

    await (await ann.slash("research status")).pick("Nudge the GMs")
    await (await ann.slash("research status")).pick("Nudge the GMs")
    assert len(table.posts(table.screen)) == 5

    # Both come running, and both approve.
    hers, his = await open_notice(mara, table.screen), await open_notice(theo, table.screen)
    assert "Under way" in await approve(hers)
    assert "out of date" in await his.click("Approve")
    assert len(mentions(ann, ann.channel)) == 1

    # On her own wizard Mara is a player like any other.
    assert list((await mara.slash("gm queue")).options) == ["Tam: Thunderhead", "Brannoc: Stoneskin"]
    before = await table.stored()
    assert "another GM" in await mara.slash("gm review", project="Fireball")
    assert "another GM" in await mara.slash("gm grant", character="Morwen", days=100)
    assert await table.stored() == before
    for gm, spell in ((theo, "Fireball"), (mara, "Thunderhead"), (mara, "Stoneskin")):
        review = await gm.slash("gm review")
        assert spell in review
        await approve(review)

    # A day has passed, and the study takes seven.
    assert await balances(ann, "Isolde") == (1, 300)
    assert "7 days" in await roll(ann)
    assert await balances(ann, "Isolde") == (1, 300)


async def the_first_week_of_downtime_is_spent(table):
    ann, mara = table.ann, table.mara

    assert await balances(ann, "Isolde") == (7, 300)
    done = await make_the_roll(ann, 6, BEAST, 50)
    assert "Isolde has learned Wings" in done
    [mishap] = table.mishaps(table.omens)
    assert "Mark of the Beast" in mishap
    assert "Charisma: 9" in await ann.slash("character show")
    assert await balances(ann, "Isolde") == (0, 300)

    # Mara's one chance fails, and she can neither take it back nor lift the bar herself.
    assert "Failed" in await make_the_roll(mara, 2)
    for command in ("gm undo", "gm lift"):
        assert "another GM" in await mara.slash(command, character="Morwen")
    assert "Fireball" in await table.theo.slash("gm queue")

    # The lab's materials cost more than Brannoc has, and Bob does not post again.
    assert "500 gp" in await roll(table.bob, 2)
    assert await balances(table.bob, "Brannoc") == (0, -200)


async def the_host_restarts_the_bot(table):
    ann, mara, theo = table.ann, table.mara, table.theo

    card = await theo.slash("research status")
    form = await ann.slash("research start")
    await table.restart()

    assert "7 of 7 days" in await card.click("Study")
    draft = await form.submit(name="Feather Fall", effect="For when the wings give out.", spell_level=1)
    await draft.click("Send to the GMs")
    await table.restart()
    review = await open_notice(mara, table.screen)
    assert "For when the wings give out." in review
    await approve(review)
    assert "Isolde has learned Feather Fall" in await make_the_roll(ann, 4)
    assert len(table.mishaps(table.omens)) == 1


async def bob_is_gone(table):
    mara, bob, cat = table.mara, table.bob, table.cat

    queue = await mara.slash("gm queue")
    assert "stalled" in queue
    await (await queue.pick("Brannoc: Stoneskin")).pick("Nudge the player")
    assert len(mentions(bob, bob.channel)) == 2
    table.guild.remove_member(bob.actor)

    # Cat takes Brannoc on, with his project, his days and his debt. She is called to the post where he was played.
    await mara.slash("gm transfer", character="Brannoc", player=cat.actor)
    [told] = mentions(cat, bob.channel)
    assert "character" in told
    sheet = await open_notice(cat, bob.channel)
    assert f"<@{cat.id}>" in sheet
    assert "Stoneskin" in sheet
    assert await balances(cat, "Brannoc") == (16, -200)

    assert "overdrawn" in await (await roll(cat, command="experiment")).click("Make the one roll")
    await mara.slash("gm grant", character="Brannoc", gold=450, reason="Sold the mule")
    assert "Brannoc has learned Stoneskin" in await make_the_roll(cat, 5)
    assert await balances(cat, "Brannoc") == (16, 250)


async def someone_deletes_the_mishap_channel(table):
    mara, theo = table.mara, table.theo

    await table.bot.get_channel(table.omens.id).delete()
    await table.env.settle()
    assert "Tam has learned Thunderhead" in await make_the_roll(theo, 6, EXPLOSION, 1, 6, 4, 1)

    assert "/gm doctor" in await mara.slash("gm queue")
    report = await mara.slash("gm doctor")
    assert "deleted" in report
    assert "/gm setup mishap_channel:" in report
    assert "1 post" in report

    portents = table.guild.create_text_channel("portents")
    await mara.slash("gm setup", mishap_channel=portents)
    await report.click("Retry")
    [mishap] = table.mishaps(portents)
    assert "11 magic flame damage" in mishap
    assert "All is well" in await mara.slash("gm doctor")


async def the_ledgers_add_up(table):
    await table.gm.slash("gm grant", gold=-50, reason="A month's lodging")

    # Thirty days have accrued. Each study took seven, and whoever sat on 21 gained no more.
    for player, wizard, days_and_gold in (
        (table.ann, "Isolde", (16, 250)),
        (table.mara, "Morwen", (21, 250)),
        (table.theo, "Tam", (21, 250)),
        (table.cat, "Brannoc", (21, 200)),
    ):
        assert await balances(player, wizard) == await ledger_totals(player, wizard) == days_and_gold
    assert "Sold the mule" in await table.cat.slash("character log")
    assert table.posts() == [], "the general channel was left in peace"
