"""A reply that is late, refused or repeated never loses a roll, doubles one or shows a secret."""

import asyncio
from contextlib import asynccontextmanager, contextmanager

import aiohttp
import discord
import pytest

from bot.cogs import answer
from bot.cogs.client import PATIENCE
from bot.service.game import Game
from bot.store.database import StorageError, Unconfirmed
from tests.safety.helpers import CALLBACK, GOOD, MISHAP, announce_server, outage, roll, roll_unanswered, stirs
from tests.table import Seen, text_of


def callbacks(table):
    return [one.json for one in table.env.http_requests if one.path.endswith("/callback")]


def seen_by(table, person):
    return [text_of(message) for message in table.channel.history(viewer=person.actor)]


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@contextmanager
def writes_kept_waiting(table):
    """Give no write its turn until the bot has tried to defer."""
    database, tried = table.bot.service.database, asyncio.Event()
    write, defer = database.write, discord.InteractionResponse.defer

    @asynccontextmanager
    async def late_write():
        await table.env.external_wait(tried.wait(), reason="another writer")
        async with write() as link:
            yield link

    async def noted_defer(response, **options):
        try:
            await defer(response, **options)
        finally:
            tried.set()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "write", late_write)
        patch.setattr(discord.InteractionResponse, "defer", noted_defer)
        patch.setattr(table.bot, "patience", 0.01)
        yield


async def test_a_double_click_gives_one_roll(brewing):
    card = await roll(brewing.ann)
    brewing.dice.script(*GOOD)
    await card.click("Stir")
    click = next(payload for _, event, payload in brewing.env.backend.transcript[::-1] if event == "INTERACTION_CREATE")
    again = await brewing.ann.actor._dispatch_interaction(
        3, brewing.channel, click["data"], extra={"message": click["message"]}, source_message_id=card.message.id
    )
    assert "out of date" in Seen(brewing.ann, again)
    assert await stirs(brewing) == 2


async def test_a_repeated_interaction_gives_one_roll_and_one_mishap(brewing):
    await roll(brewing.ann, MISHAP)
    before, shown = await brewing.stored(), seen_by(brewing, brewing.ann)
    first = next(payload for _, event, payload in brewing.env.backend.transcript[::-1] if event == "INTERACTION_CREATE")
    brewing.dice.script(*MISHAP)
    brewing.env.backend.emit("INTERACTION_CREATE", first)
    await brewing.env.settle()
    assert not brewing.dice.faces
    assert await brewing.stored() == before
    assert seen_by(brewing, brewing.ann) == shown


@pytest.mark.parametrize(("status", "code"), [(500, 0), (429, 0), (400, 200000), (403, 160005), (400, 50083)])
async def test_a_refused_reply_says_that_the_roll_was_saved(brewing, status, code):
    brewing.env.inject_error("POST", CALLBACK, status=status, code=code)
    told = await roll(brewing.ann, MISHAP)
    assert told.private
    assert "was saved, so do not repeat it" in told
    assert (await stirs(brewing), len(brewing.mishaps())) == (1, 1)


async def test_an_expired_interaction_keeps_its_roll_and_is_answered_nowhere_else(brewing):
    await brewing.settings(rolls="private")
    before, shown = len(callbacks(brewing)), seen_by(brewing, brewing.bob)
    brewing.env.inject_error("POST", CALLBACK, status=404, code=10062)
    assert not (await roll_unanswered(brewing.ann, MISHAP)).acknowledged
    assert len(callbacks(brewing)) == before + 1
    assert seen_by(brewing, brewing.bob) == shown + brewing.mishaps()
    assert (await stirs(brewing), len(brewing.mishaps())) == (1, 1)


@pytest.mark.parametrize(
    ("error", "words"), [(RuntimeError("boom"), "has been logged"), (StorageError("boom"), "full or out of reach")]
)
async def test_a_fault_before_the_commit_is_logged_and_saves_nothing(brewing, monkeypatch, error, words):
    flush, before = Game.flush, await brewing.stored()

    async def flush_and_fail(game):
        await flush(game)
        raise error

    monkeypatch.setattr(Game, "flush", flush_and_fail)
    brewing.expect_faults = True
    told = await roll(brewing.ann, MISHAP)
    assert told.private
    assert words in told
    assert "Nothing was saved" in told
    assert "boom" not in told
    assert "boom" in brewing.faults.pop()
    assert await brewing.stored() == before


async def test_a_fault_after_the_commit_is_logged_and_the_user_is_told_not_to_repeat(brewing, monkeypatch):
    monkeypatch.setattr(answer, "project_card", raising(RuntimeError("boom")))
    brewing.expect_faults = True
    assert "was saved, so do not repeat it" in await roll(brewing.ann, MISHAP)
    assert "boom" in brewing.faults.pop()
    assert (await stirs(brewing), len(brewing.mishaps())) == (1, 1)

    assert "Nothing was saved" in await brewing.card.click("Stir")  # a stale card, which cannot be redrawn either
    assert "boom" in brewing.faults.pop()


@pytest.mark.parametrize("refused", [False, True])
async def test_a_commit_in_doubt_is_never_called_safe_to_repeat(brewing, monkeypatch, refused):
    monkeypatch.setattr(Game, "flush", raising(Unconfirmed("boom")))
    if refused:
        brewing.env.inject_error("POST", CALLBACK)
    brewing.expect_faults = True
    assert "may or may not have counted" in await roll(brewing.ann)
    assert "boom" in brewing.faults.pop()


async def test_a_write_is_deferred_before_discord_gives_up_on_it(brewing, monkeypatch):
    flush, turn = Game.flush, asyncio.Event()

    async def slow(game):
        await brewing.env.external_wait(turn.wait(), reason="a slow disk")
        return await flush(game)

    monkeypatch.setattr(Game, "flush", slow)
    brewing.bot.patience = PATIENCE
    result = await roll_unanswered(brewing.ann)
    await brewing.env.advance_time(5)
    assert result.deferred
    assert result.ephemeral
    turn.set()
    await brewing.env.settle()
    assert "1 of 9" in Seen(brewing.ann, result)


@pytest.mark.parametrize("rolls", ["open", "private"])
@pytest.mark.parametrize("tap", [False, True])
async def test_a_write_that_waits_defers_and_keeps_its_audience(brewing, rolls, tap):
    await brewing.settings(rolls=rolls)
    card = await roll(brewing.ann)
    brewing.dice.script(*GOOD)
    with writes_kept_waiting(brewing):
        card = await (card.click("Stir") if tap else brewing.ann.slash("research roll"))
    assert callbacks(brewing)[-1]["type"] == (6 if tap else 5)
    assert "2 of 9" in card
    assert card.private == (rolls == "private")
    assert any("2 of 9" in text for text in seen_by(brewing, brewing.bob)) == (rolls == "open")
    assert await stirs(brewing) == 2


@pytest.mark.parametrize("tap", [False, True])
async def test_a_deferred_refusal_is_private_and_leaves_a_public_card_alone(brewing, tap):
    card = await roll(brewing.ann)
    shown = seen_by(brewing, brewing.ann)
    with writes_kept_waiting(brewing):
        told = await (card.by(brewing.bob).click("Stir") if tap else brewing.bob.slash("research roll", project="Soup"))
    assert told.private
    assert seen_by(brewing, brewing.ann) == shown
    assert await stirs(brewing) == 1


async def test_a_gms_deferred_tap_paints_no_hidden_dice_on_a_public_card(brewing):
    await brewing.settings(rolls="blind")
    card = await roll(brewing.ann)
    brewing.dice.script(*GOOD)
    with writes_kept_waiting(brewing):
        await card.by(brewing.gm).click("Stir")
    assert "d6" in await brewing.gm.slash("research log", project="Soup")
    assert not any("d6" in text for text in seen_by(brewing, brewing.ann))
    assert await stirs(brewing) == 2


async def test_a_form_that_comes_after_a_deferral_is_offered_by_a_button(table):
    await table.setup("d20")
    await table.ann.begin("spellcraft", verdict={"master_dc": 10})
    table.dice.script(15, 15, 15)
    await table.ann.slash("research roll", steps=3)
    with writes_kept_waiting(table):
        offer = await table.ann.slash("experiment")
    assert offer.private
    assert "site" in (await offer.click("Open the form")).fields


@pytest.mark.parametrize("arrived", [False, True])
async def test_a_deferral_that_breaks_still_ends_in_the_card(brewing, monkeypatch, arrived):
    defer = discord.InteractionResponse.defer

    async def broken(response, **options):
        if not arrived:
            raise aiohttp.ServerDisconnectedError
        await defer(discord.InteractionResponse(response._parent), **options)
        await defer(response, **options)  # discord.py's own second try

    monkeypatch.setattr(discord.InteractionResponse, "defer", broken)
    with writes_kept_waiting(brewing):
        card = await roll(brewing.ann)
    assert "1 of 9" in card
    assert not card.private


async def test_a_server_whose_roles_and_channels_are_unknown_gets_no_roll(brewing):
    await outage(brewing)
    before = await brewing.stored()
    assert "Try again in a minute" in await brewing.ann.slash("research roll")
    assert await brewing.stored() == before
    await announce_server(brewing, unavailable=False)
    assert "1 of 9" in await roll(brewing.ann)


async def test_autocomplete_for_a_command_that_is_gone_is_sent_no_message(brewing):
    before = len(callbacks(brewing))
    brewing.bot.tree.remove_command("research")
    await brewing.ann.actor._dispatch_interaction(4, brewing.channel, {"id": "1", "name": "research", "type": 1})
    assert len(callbacks(brewing)) == before
    assert [type(error) for error in brewing.env.errors] == [discord.app_commands.CommandNotFound]
