"""One queue, mentions and nudges."""

DAY = 24 * 3600


async def test_two_gms_who_answer_at_once_give_one_result(table):
    await table.setup("GURPS")
    second = table.join("Second", table.admins)
    await (await table.ann.draft("gurps")).click("Send to the GMs")
    one, other = await table.gm.slash("gm review"), await (await second.slash("gm review")).click("Reject")
    await one.click("Approve")
    late = await other.submit(gm_note="No.")
    assert "out of date" in late
    assert "Under way" in late

    await (await table.ann.slash("research status")).fill("Ask for more days")
    one, other = await table.gm.slash("gm review"), await second.slash("gm review")
    await one.click("Grant")
    assert "answered already" in await other.click("Grant")
    assert "In hand: 42 days" in await table.ann.slash("research status")


async def test_sixty_projects_page_cleanly_oldest_first(table):
    await table.setup("Cauldron brewing")
    names = [f"Brew {number:02}" for number in range(60)]
    for name in names:
        await (await table.join(f"Cook of {name}").draft("cauldron", name)).click("Send to the GMs")
        await table.env.advance_time(1)
    for command in ("gm queue", "research list"):
        page = await table.gm.slash(command)
        listed = list(page.options)
        while "Next ▶" in page.buttons:
            page = await page.click("Next")
            listed += page.options
        assert [label[-7:] for label in listed] == (names if command == "gm queue" else names[::-1])
    assert len(await table.gm.suggestions("gm review", "project")) == 25
    assert "Brew 00" in await table.gm.slash("gm review")


async def test_whoever_is_waited_on_is_told_once_and_nudged_once_a_day(table):
    role = table.guild.create_role("GMs", mentionable=True)
    await table.gm.slash("gm setup", game="GURPS", gm_role=role)
    sent = await (await table.ann.draft("gurps")).click("Send to the GMs")
    assert "once a day" in await sent.pick("Nudge the GMs")
    await table.env.advance_time(DAY)
    assert "nudged" in await sent.pick("Nudge the GMs")
    assert "once a day" in await sent.pick("Nudge the GMs")
    assert [post.content for post in table.posts()] == [
        f"<@&{role.id}> A proposal waits for a GM.",
        f"<@&{role.id}> A proposal is still waiting for a GM.",
    ]
    pings = [one.json["allowed_mentions"] for one in table.env.http_requests if one.path.endswith("/messages")]
    assert pings == [{"roles": [role.id], "parse": []}] * 2

    await (await table.gm.slash("gm review")).click("Approve")
    await table.env.advance_time(15 * DAY)
    queue = await table.gm.slash("gm queue")
    assert "stalled" in queue
    await (await queue.pick("Ann: Test Spell")).pick("Nudge the player")
    assert table.posts()[-1].content == f"<@{table.ann.id}> Your research is waiting for you."
