"""A mishap reaches the table once, whatever Discord does."""

import asyncio

import discord
import pytest
from simcord.builders import ChannelHandle

from bot.service import posts
from bot.store.database import StorageError
from tests.safety.helpers import MISHAP, POST, announce_server, outage, roll, rows, sends, stirs


def thread_in(table):
    return ChannelHandle(table.env, table.guild, table.env.backend.create_thread(table.channel.id, "Lab", table.ann.id))


@pytest.mark.parametrize("status", [500, 503, 429, 401])
async def test_a_passing_fault_is_retried_under_the_same_nonce(brewing, status):
    before = len(sends(brewing))
    brewing.env.inject_error("POST", POST, status=status, times=2)
    await roll(brewing.ann, MISHAP)
    assert not brewing.mishaps()
    assert "keep trying" in await brewing.gm.slash("gm doctor")

    await brewing.env.advance_time(600)
    assert len(brewing.mishaps()) == 1
    tries = sends(brewing)[before:]
    assert len(tries) == 3
    assert len({one["nonce"] for one in tries}) == 1
    assert all(one["enforce_nonce"] and len(one["nonce"]) <= 25 for one in tries)
    assert len({one["nonce"] for one in sends(brewing)}) == before + 1
    assert await stirs(brewing) == 1


async def test_an_unsent_mishap_survives_a_restart_and_a_sent_one_is_not_repeated(brewing):
    brewing.env.inject_error("POST", POST)
    await roll(brewing.ann, MISHAP)
    for _ in range(2):
        await brewing.restart()
        await brewing.env.advance_time(600)
        assert len(brewing.mishaps()) == 1


async def test_a_mishap_survives_a_restart_at_which_the_database_is_away(brewing, monkeypatch):
    async def away(_):
        raise StorageError("away")

    brewing.env.inject_error("POST", POST)
    await roll(brewing.ann, MISHAP)
    with monkeypatch.context() as patch:
        patch.setattr(posts, "guilds_due", away)
        await brewing.restart()
    assert "Housekeeping failed" in brewing.faults.pop()
    await brewing.env.advance_time(61)
    assert len(brewing.mishaps()) == 1


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [
        (403, 50001, "View Channel"),
        (403, 50013, "Send Messages"),
        (400, 50083, "archived"),
        (403, 160005, "locked"),
        (400, 200000, "AutoMod"),
    ],
)
async def test_a_refused_send_is_parked_until_a_gm_retries_it(brewing, status, code, cause):
    before = len(sends(brewing))
    brewing.env.inject_error("POST", POST, status=status, code=code)
    await roll(brewing.ann, MISHAP)
    await brewing.restart()
    await brewing.env.advance_time(7200)
    assert len(sends(brewing)) == before + 1  # Discord bans an address that is refused too often

    doctor = await brewing.gm.slash("gm doctor")
    assert cause in doctor
    await doctor.click("Retry")
    assert len(brewing.mishaps()) == 1
    assert "All is well" in await brewing.gm.slash("gm doctor")


async def test_a_fault_that_never_passes_is_parked_in_the_end(brewing):
    before = len(sends(brewing))
    brewing.env.inject_error("POST", POST, times=None)
    await roll(brewing.ann, MISHAP)
    for _ in range(6):
        await brewing.env.advance_time(5 * 3600)
    assert len(sends(brewing)) == before + posts.MOST_ATTEMPTS
    assert "1 post could not be delivered" in await brewing.gm.slash("gm doctor")


async def test_a_mishap_for_a_deleted_channel_goes_to_the_next_one_chosen(brewing):
    old, new = brewing.guild.create_text_channel("old"), brewing.guild.create_text_channel("new")
    await brewing.gm.slash("gm setup", mishap_channel=old)
    brewing.env.backend.delete_channel(old.id)
    await roll(brewing.ann, MISHAP)
    assert "Its channel was deleted" in await brewing.gm.slash("gm doctor")
    await brewing.gm.slash("gm setup", mishap_channel=new)
    assert (len(brewing.mishaps(new)), len(brewing.mishaps())) == (1, 0)


async def test_a_thread_that_was_archived_meanwhile_still_gets_its_mishap(brewing):
    thread = thread_in(brewing)
    brewing.env.inject_error("POST", POST)
    await roll(brewing.ann.at(thread), MISHAP)
    brewing.env.backend.edit_channel(thread.id, {}, thread_metadata={"archived": True})
    await brewing.env.settle()
    assert not brewing.bot.get_channel(thread.id)
    await brewing.env.advance_time(60)
    assert len(brewing.mishaps(thread)) == 1


async def test_a_send_that_hangs_holds_up_no_other_server_and_is_given_up_within_its_claim(brewing, monkeypatch):
    other = await brewing.another_server()
    await other.setup("cauldron")
    await other.ann.begin("cauldron")
    send = brewing.bot.http.send_message

    async def hang(channel, **options):
        if channel == brewing.channel.id:
            await brewing.env.external_wait(asyncio.Event().wait(), reason="a long rate limit")
        return await send(channel, **options)

    with monkeypatch.context() as patch:
        patch.setattr(brewing.bot.http, "send_message", hang)
        await roll(brewing.ann, MISHAP)
        await roll(other.ann, MISHAP)
    assert (len(brewing.mishaps()), len(other.mishaps())) == (0, 1)
    await brewing.env.advance_time(posts.LEASE - 1)
    assert len(brewing.mishaps()) == 1


async def test_a_mishap_waits_out_an_outage(brewing):
    brewing.env.inject_error("POST", POST)
    await roll(brewing.ann, MISHAP)
    await outage(brewing)
    await brewing.env.advance_time(600)
    assert not brewing.mishaps()
    await announce_server(brewing, unavailable=False)
    await brewing.env.advance_time(3600)
    assert len(brewing.mishaps()) == 1


async def test_hidden_dice_are_not_posted_once_everyone_can_read_the_gm_channel(brewing):
    secrets = brewing.private_channel("secrets")
    await brewing.gm.slash("gm setup", gm_channel=secrets)
    await brewing.settings(rolls="blind")
    await roll(brewing.ann)
    assert len(brewing.posts(secrets)) == 1
    brewing.env.backend.delete_overwrite(secrets.id, brewing.guild.id)
    await roll(brewing.ann)
    assert len(brewing.posts(secrets)) == 1
    assert [row.status for row in await rows(brewing, "outbox")].count("parked") == 1


async def test_only_whoever_is_waited_on_can_be_pinged(brewing):
    role = brewing.guild.create_role("GMs", permissions=discord.Permissions.none())
    await brewing.gm.slash("gm setup", gm_role=role)
    await brewing.bob.begin("cauldron", effect=f"@everyone <@{brewing.ann.id}>")
    await roll(brewing.bob, MISHAP)

    allowed = [one["allowed_mentions"] for one in sends(brewing)]
    pinged = [[int(one) for one in (*some.get("users", ()), *some.get("roles", ()))] for some in allowed]
    assert pinged == [[brewing.gm.id], [brewing.ann.id], [role.id], [brewing.bob.id], []]
    assert all(some["parse"] == [] for some in allowed)
    bodies = [one.json.get("data", one.json) for one in brewing.env.http_requests if isinstance(one.json, dict)]
    assert all(body["allowed_mentions"]["parse"] == [] for body in bodies if body.get("embeds"))
