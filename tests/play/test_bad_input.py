"""Bad input gets a clear, private answer, and changes nothing."""

import pytest
import simcord

from bot.cogs.ask import read_caller
from rules.core import Refusal


async def assert_refused(person, command, options, cause):
    before = await person.table.stored()
    answer = await person.slash(command, **options)
    assert cause in answer
    assert answer.private
    assert await person.table.stored() == before


@pytest.fixture
async def playing(table):
    await table.setup("GURPS")
    await table.ann.begin("gurps", "Create Water")
    return table


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("research roll", {"project": "Create Waterr"}, "Did you mean Create Water?"),
        ("research roll", {"project": "#99999999999999999999999"}, "no project"),
        ("research roll", {"project": "x" * 6000}, "no project"),
        ("research roll", {"project": "%"}, "no project"),
        ("research roll", {"dice": "14"}, "Only a GM may type in real dice"),
        ("research start", {"name": "x" * 6000}, "up to 60 characters"),
        ("research start", {"name": "@everyone"}, "cannot hold a mention"),
        ("research start", {"system": "mage"}, "Set system to one of: gurps"),
        ("research start", {"builds_on": "Wish"}, "not in the spellbook"),
        ("research resume", {}, "is not paused"),
        ("research assist", {"project": "Create Water"}, "no rule for helpers"),
        ("pray", {"project": "Create Water"}, "goes on with /research roll"),
        ("pray", {}, "goes on with /research roll"),
        ("experiment", {"site": "A barn"}, "goes on with /research roll"),
        ("character show", {"character": "Nobody\0"}, "no character called"),
        ("character levelup", {}, "has no levels"),
        ("character retire", {"character": "Ann"}, "still open"),
        ("spellbook show", {"spell": "Wish"}, "knows no spell"),
        ("rules", {"system": "chess"}, "not a choice"),
    ],
)
async def test_a_players_slip(playing, command, options, cause):
    await assert_refused(playing.ann, command, options, cause)


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("gm grant", {"days": 10**9}, "Days takes -36,500 to 36,500 days"),
        ("gm grant", {}, "Say how much"),
        ("gm grant", {"gold": 5}, "no purse"),
        ("gm modifier", {"project": "Create Water", "name": "Curse", "value": -2, "secret": True}, "needs blind rolls"),
        ("gm modifier", {"project": "Create Water", "name": "Curse", "value": 0}, "no modifier called"),
        ("gm lift", {"character": "Ann"}, "no such consequence"),
        ("gm setup", {"game": "Chess"}, "no game called"),
        ("gm delete", {"name": "Oops"}, "type its name"),
        ("research roll", {"project": "Create Water", "dice": "14"}, "no check of yours"),
        ("research roll", {"project": "Create Water", "dice": "lots"}, "is not a roll"),
        ("research roll", {"project": "Create Water", "dice": "14", "steps": 2}, "one step at a time"),
    ],
)
async def test_a_gms_slip(playing, command, options, cause):
    await assert_refused(playing.gm, command, options, cause)


async def test_everyone_is_no_gm_role_and_an_open_channel_no_gm_channel(playing):
    before = await playing.stored()
    assert "cannot be the GM role" in await playing.gm.slash("gm setup", gm_role=playing.guild.default_role)
    assert "Everyone can read" in await playing.gm.slash("gm setup", gm_channel=playing.channel)
    assert await playing.stored() == before


@pytest.mark.parametrize("command", ["research start", "research roll", "pray", "character show", "gm queue"])
async def test_before_setup(table, command):
    answer = await table.gm.slash(command)
    assert "/gm setup" in answer
    assert answer.private
    assert not any((await table.stored()).values())


async def test_help_and_rules_work_before_setup(table):
    assert "/gm setup" in await table.ann.slash("help")
    assert "Theoretical Magery" in await (await table.ann.slash("rules")).click("GURPS")


async def test_direct_messages_are_refused(table):
    with pytest.raises(simcord.SetupError, match="not visible"):
        await table.ann.actor.user.slash("help")

    # Discord should never send one, but if it does:
    class InADirectMessage:
        user, channel, guild_id = table.bot.user, None, None

    with pytest.raises(Refusal, match="not in direct messages"):
        read_caller(InADirectMessage)


async def test_a_refused_form_keeps_what_was_typed(table):
    await table.setup("GURPS")
    refused = await table.ann.draft("gurps", spec={"prerequisites": "ninety"}, effect="A long labour of love.")
    assert "Prerequisites: “ninety” is not a whole number. Give 0 to 40." in refused
    form = await refused.click("Back to the form")
    assert form.fields["effect"] == "A long labour of love."
    assert "Prerequisites takes 0 to 40" in await form.submit(prerequisites=41)
    assert "A long labour of love." in await refused.fill("Back to the form", prerequisites=" 3 ")


async def test_users_text_stays_text(table):
    await table.setup("GURPS")
    effect = "@everyone <@&1> **loud** [a](http://a.test) [b](http://b.test)\n# Big\n||hid||"
    draft = await table.ann.draft("gurps", "*Star* {who}: 1", effect=effect, character="_Under_")
    shown = draft.message.embeds[0]
    assert shown.title == r"\*Star\* {who}: 1"
    assert (
        "@\u200beveryone \\<@&1> \\*\\*loud\\*\\* [a]\\(http://a.test) [b]\\(http://b.test)\n\\# Big\n\\|\\|hid"
        in shown.description
    )
    for request in table.env.http_requests:
        body = (request.json or {}) if isinstance(request.json, dict) else {}
        if (sent := body.get("data", body)).get("embeds"):
            assert sent["allowed_mentions"]["parse"] == []
