"""House rules, mishap tables, several campaigns, and the doctor."""

import json

import discord

from tests.table import text_of


async def test_a_house_rule_leaves_running_projects_alone_until_the_gm_says(table):
    await table.setup("Sun Keld")
    await table.ann.begin("keld")
    rules = await table.gm.slash("gm houserules")
    form = await rules.pick(next(iter(rules.options)))
    rules = await form.submit(**{next(name for name, shown in form.fields.items() if shown == "7"): 10})
    assert "10 days" in await table.ann.slash("rules")
    assert "So far: 7 days" in await table.ann.slash("research roll")
    await table.bob.begin("keld", "Later")
    assert "So far: 10 days" in await table.bob.slash("research roll")
    await rules.click("Apply to running projects")
    table.dice.script(5)
    assert "So far: 17 days" in await table.ann.slash("research roll")
    assert "7 days → 10 days" in await (await table.gm.slash("gm setup")).pick("Log of changes")


async def test_undoing_new_house_rules_restores_each_of_a_characters_projects(table):
    await table.setup("spellcraft")
    for name in ("First", "Second"):
        await table.ann.begin("spellcraft", name)
    before = [json.loads(row[-1])["rules"] for row in (await table.stored())["projects"]]
    rules = await table.gm.slash("gm houserules")
    form = await rules.pick(next(iter(rules.options)))
    name, shown = next((name, shown) for name, shown in form.fields.items() if str(shown).isdigit())
    await (await form.submit(**{name: int(shown) + 1})).click("Apply to running projects")
    assert [json.loads(row[-1])["rules"] for row in (await table.stored())["projects"]] != before
    await (await table.gm.slash("gm undo", character="Ann")).click("Undo")
    assert [json.loads(row[-1])["rules"] for row in (await table.stored())["projects"]] == before


async def test_own_mishaps_are_dealt_without_repeats(table):
    await table.setup("GURPS")
    tables = await table.gm.slash("gm mishaps")
    assert "Line 2: {victim} means nothing" in await tables.fill("Critical failure", lines="One.\n{victim} burns.")
    await tables.fill("Critical failure", lines="1. {Who} burns.\n\n2) {spell} bites.\n- Frogs.")
    await table.ann.begin("gurps", "Zap")
    await table.ann.slash("research roll", steps=2)
    for _ in range(3):
        table.dice.script(6, 6, 6)
        await table.ann.slash("research roll")
    assert sorted(text.split("\n")[2] for text in table.mishaps()) == ["Ann burns.", "Frogs.", "Zap bites."]


async def test_channels_categories_threads_and_forum_posts_find_their_campaign(table):
    guild, gm = table.guild, table.gm
    await gm.slash("gm setup", game="GURPS", name="Default")
    category, forum = guild.create_category("North"), guild.create_forum_channel("posts")
    inside, special = (guild.create_text_channel(name, category=category) for name in ("inside", "special"))
    await gm.slash("gm setup", game="d20", name="By category", separate=category)
    await (await gm.slash("gm setup", name="By channel", separate=special)).click("Sun Keld")
    await gm.at(special).slash("gm setup", also_in=forum)
    for parent in (table.channel, inside):
        await table.bot.get_channel(parent.id).create_thread(name="aside", type=discord.ChannelType.public_thread)
    await table.bot.get_channel(forum.id).create_thread(name="post", content="Hello")
    await table.env.settle()
    expected = [
        (table.channel.threads[0], "Default"),
        (inside, "By category"),
        (inside.threads[0], "By category"),
        (special, "By channel"),
        (forum.threads[0], "By channel"),
    ]
    for channel, name in expected:
        assert (await gm.at(channel).slash("gm setup")).message.embeds[0].title == name
    assert "already played there" in await gm.slash("gm setup", game="GURPS", separate=special)

    thread = table.channel.threads[0]
    await table.ann.at(thread).begin("gurps")
    table.dice.script(6, 6, 6)
    await table.ann.at(thread).slash("research roll", steps=3)
    assert len(table.mishaps(thread)) == 1
    assert "no project" in await table.ann.at(inside).slash("research roll")


async def test_the_doctor_finds_each_fault_and_says_how_to_mend_it(table):
    role, screen = table.guild.create_role("GMs", mentionable=True), table.private_channel("screen")
    news = table.guild.create_text_channel("news")
    await table.gm.slash("gm setup", game="GURPS", gm_channel=screen, mishap_channel=news)
    assert "All is well" in await table.gm.slash("gm doctor")
    await table.gm.slash("gm setup", gm_role=role)
    assert "cannot read" in await table.gm.slash("gm doctor")

    guild = table.bot.get_guild(table.guild.id)
    await guild.get_role(role.id).delete()
    await guild.get_channel(news.id).delete()
    await guild.get_channel(screen.id).set_permissions(guild.default_role, view_channel=True)
    await guild.get_channel(screen.id).set_permissions(guild.me, embed_links=False)
    await table.env.settle()
    await table.ann.begin("gurps", "Hush")
    table.dice.script(6, 6, 6)
    await table.ann.slash("research roll", steps=3)
    report = await table.gm.slash("gm doctor")
    for finding in (
        "Mishap channel: it was deleted",
        "GM role: it was deleted",
        "Everyone can read",
        "lacks Embed Links",
    ):
        assert finding in report
    assert "1 post could not be delivered" in report
    assert "Hush" not in "".join(map(text_of, table.posts(screen)))


async def test_a_campaign_whose_channel_is_deleted_can_be_moved(table):
    doomed, spare = table.guild.create_text_channel("doomed"), table.guild.create_text_channel("spare")
    await table.gm.slash("gm setup", game="GURPS", name="Stranded", separate=doomed)
    await table.ann.at(doomed).begin("gurps")
    await table.bot.get_channel(doomed.id).delete()
    await table.env.settle()
    report = await (await table.gm.at(spare).slash("gm doctor")).pick("Stranded")
    await report.click("Play it in this channel")
    assert "Under way" in await table.ann.at(spare).slash("research status")
    assert "All is well" in await table.gm.at(spare).slash("gm doctor")
