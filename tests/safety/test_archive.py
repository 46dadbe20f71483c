"""/gm export and /gm import."""

import gzip
import json
from random import Random

import pytest

from bot.cogs import files
from bot.service import limits
from tests.safety.helpers import MISHAP, POST, attached, parsed, roll, rows, sends

SIX = ["gurps", "priest", "spellcraft", "mage", "risk", "keld"]


async def export(gm):
    seen = await gm.slash("gm export")
    assert seen.private
    return await attached(seen)


async def load(gm, content, **options):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return await gm.slash("gm import", file=("campaign.json", content), **options)


async def undo(gm, character):
    asked = await gm.slash("gm undo", character=character)
    return await asked.click("Undo it") if asked.buttons else None


async def play_everything(table):
    """Returns each system's player, whose character is named after it."""
    gm = table.gm
    await table.setup(",".join(SIX), mishaps="held")
    await gm.slash("gm setup", gm_role=table.admins, gm_channel=table.private_channel("gms"))
    await gm.slash("gm spells", system="gurps", file=("list.csv", "name,effect\nIgnite,Fire ☄\nSeek,Finds".encode()))
    tables = await gm.slash("gm mishaps", system="gurps")
    await tables.fill(next(iter(tables.options | tables.buttons)), lines="{who} sneezes frogs.")
    players = {system: table.join(system.title()) for system in SIX}
    for system, player in players.items():
        await player.begin(system, f"Spell of {system}")
    table.dice.script(6, 6, 6)
    await players["gurps"].slash("research roll", steps=3)
    await players["priest"].slash("pray")
    await players["risk"].slash("research roll")
    for system in ("spellcraft", "mage", "keld"):
        await players[system].slash("research roll", steps=2)
    await gm.slash("gm modifier", project="Spell of mage", name="Comet", value=5)
    await gm.slash("gm grant", days=3)
    await undo(gm, "Keld")
    await (await table.ann.slash("character create", system="priest")).submit(character_name="Ann", level=3, wisdom=12)
    offered = await (await table.ann.slash("research assist", project="Spell of priest")).submit()
    assert "has offered" in offered
    assert "joins the work" in await (await gm.slash("character show", character="Priest")).fill("Grant", standing=5)
    await (await players["gurps"].slash("spellbook add", name="Ignite")).submit()
    await (await gm.slash("spellbook add", character="Mage")).submit(name="Sleep", spell_level=1)
    await players["mage"].slash("character levelup")
    return players


def without_times(archive):
    return [
        [{name: value for name, value in one.items() if name != "since"} for one in archive[part]]
        for part in ("characters", "projects", "spells")
    ]


async def test_a_campaign_round_trips_exactly_and_undoes_as_its_original_does(table):
    await play_everything(table)
    content = await export(table.gm)
    archive = parsed(content)
    assert sorted(one["system"] for one in archive["projects"] if one["days"]) == sorted(SIX)
    assert any(one["helpers"] for one in archive["projects"])
    assert any(one["modifiers"] for one in archive["projects"])
    assert {request["kind"] for one in archive["characters"] for request in one["requests"]} == {"sheet", "spell"}
    assert "held" in [row["status"] for row in archive["posts"]]
    assert any(row["undo"] == "done" for row in archive["journal"])
    assert [row["doc"]["name"] for row in archive["spells"]] == ["Ignite", "Seek", "Sleep"]
    assert "sneezes frogs" in str(archive["campaign"]["tables"])

    copy = table.gm.at(table.guild.create_text_channel("copy"))
    assert "Imported" in await load(table.gm, content, place=copy.channel)
    assert await export(copy) == content

    for system in SIX:
        for _ in range(3):
            assert (await undo(copy, system)).text == (await undo(table.gm, system)).text
    undone = await export(copy)
    assert without_times(parsed(undone)) == without_times(parsed(await export(table.gm))) != without_times(archive)
    assert "Imported" in await load(table.gm, undone, place=table.guild.create_text_channel("again"))


async def test_in_another_server_play_goes_on_and_nothing_is_posted_in_the_first(brewing):
    await brewing.gm.slash("gm setup", mishap_channel=brewing.channel, gm_role=brewing.admins)
    await brewing.settings(mishaps="held")
    await roll(brewing.ann, MISHAP)
    content, other = await export(brewing.gm), await brewing.another_server()
    before = sends(brewing)
    assert "Imported" in await load(other.gm, gzip.compress(content))
    original, moved = parsed(content), parsed(await export(other.gm))
    assert all(original[part] == moved[part] for part in ("projects", "spells", "journal"))
    assert len(original["posts"]) == len(moved["posts"])
    assert moved["campaign"]["founder"] == other.gm.id
    assert not any(str(one.id) in str(moved) for one in (brewing.guild, brewing.channel, brewing.admins))

    await (await other.gm.slash("gm review")).click("Release")
    assert len(other.mishaps()) == 1
    assert "Taken back" in await undo(other.gm, "Ann")
    assert sends(brewing) == before


async def test_a_file_that_lies_about_its_server_cannot_post_there(brewing):
    await brewing.gm.slash(
        "gm setup", mishap_channel=brewing.channel, gm_channel=(gms := brewing.private_channel("gms"))
    )
    await roll(brewing.ann, MISHAP)
    other = await brewing.another_server()
    archive = parsed(await export(brewing.gm)) | {"guild": other.guild.id}
    for row in archive["posts"]:
        row["status"] = "due"
    before = sends(brewing), sends(brewing, gms)
    assert "Imported" in await load(other.gm, archive)
    await (await other.gm.slash("gm doctor")).click("Retry")
    other.dice.script(*MISHAP)
    await other.gm.slash("research roll", project="Soup")
    assert "not a text channel of this server" in await other.gm.slash("gm doctor")
    assert (sends(brewing), sends(brewing, gms)) == before


async def test_a_copy_does_not_send_what_its_original_still_will(brewing):
    brewing.env.inject_error("POST", POST)
    await roll(brewing.ann, MISHAP)
    assert "Imported" in await load(brewing.gm, await export(brewing.gm), place=brewing.guild.create_text_channel("b"))
    await brewing.restart()
    await brewing.env.advance_time(600)
    assert len(brewing.mishaps()) == 1


async def test_a_large_export_is_compressed_and_one_too_large_to_send_is_refused(brewing, monkeypatch):
    await brewing.gm.slash("gm setup", name='Ann\'s "Soup" / Ünd')
    words = Random(0)
    listed = "name,effect\n" + "".join(f"Spell {number},{words.randbytes(700).hex()}\n" for number in range(800))
    await brewing.gm.slash("gm spells", file=("list.csv", listed.encode()))
    seen = await brewing.gm.slash("gm export")
    name = seen.message.attachments[0].filename
    assert name.endswith(".json.gz")
    assert not set(name) & set("\"'/ ")
    copy, content = brewing.gm.at(brewing.guild.create_text_channel("copy")), await attached(seen)
    await load(brewing.gm, content, place=copy.channel)
    assert await export(copy) == content

    monkeypatch.setattr(files.limits, "UPLOAD_BYTES", len(content))
    assert "more than Discord lets me send" in await brewing.gm.slash("gm export")


def changed(archive, path, value):
    archive = json.loads(json.dumps(archive))
    *way, last = [int(step) if step.lstrip("-").isdigit() else step for step in path.split(".")]
    part = archive
    for step in way:
        part = part[step]
    part[last] = value
    return archive


async def test_bad_files_are_refused_with_nothing_stored(brewing):
    await roll(brewing.ann, MISHAP)
    content, other = await export(brewing.gm), await brewing.another_server()
    archive, stamp, before = parsed(content), b'{"spellwright":1,"campaign":', await brewing.stored()
    modifier = {"name": "Luck", "value": 1}
    tampered = [
        ("spellwright", 2, "newer Spellwright"),
        ("spellwright", 0, "not made by"),
        ("surprise", 1, "not made by"),
        ("campaign.surprise", 1, "surprise"),
        ("journal.-1.doc.events", [0] * limits.IMPORT_ROW_VALUES, "too many values"),
        ("campaign.clock", float("nan"), "not sound JSON"),
        ("campaign.systems", ["chess"], "chess"),
        ("campaign.gm_role", brewing.guild.id, "everyone"),
        ("campaign.last_id", 1, "last_id"),
        ("campaign.tables", {"cauldron": {"nonesuch": ["Oh."]}}, "mishap table"),
        ("campaign.lore", {"cauldron": {str(n): n for n in range(limits.LORE + 1)}}, "lore"),
        ("characters", archive["characters"] * 2, "twice"),
        ("characters", [], "no character"),
        ("characters.0.days", 10**6, "ledger"),
        ("characters.0.name", "A\0", "name"),
        ("characters.0.owner", 2**63, "owner"),
        ("characters.0.sheets.cauldron.knack", 99, "knack"),
        ("projects.0.state.stirred", -1, "stirred"),
        ("projects.0.effect", "x" * (limits.EFFECT_LENGTH + 1), "effect"),
        ("projects.0.modifiers", [modifier] * (limits.MODIFIERS + 1), "modifiers"),
        ("projects.0.helpers", [{"character": 1, "values": {}}], "helpers"),
        ("journal", archive["journal"] * 2, "twice"),
        ("journal.-1.project_id", 99, "no subject"),
        ("journal.-1.doc.format", 2, "format"),
        ("journal.-1.doc.character.before", {"owner": 1}, "changes what it cannot"),
        ("journal.-1.doc.project.before", {"state": {"stirred": 99}}, "stirred"),
        ("posts.0.character_id", 99, "no subject"),
        ("posts.0.attempts", 2**31 - 1, "attempts"),
        ("posts.0.due_at", 2**62, "due_at"),
    ]
    cases = [(changed(archive, path, value), why) for path, value, why in tampered] + [
        (b"", "not made by"),
        (b"\x89PNG\r\n\xff\xfe", "not made by"),
        (content[: len(content) // 2], "not sound JSON"),
        (gzip.compress(content)[:-20], "damaged"),
        (gzip.compress(content)[:-8] + bytes(8), "damaged"),
        (stamp + b"[" * 100_000 + b"]" * 100_000 + b"}", "recursion limit"),
        (archive | {f"key{number}": 0 for number in range(1000)}, "not made by"),
        (gzip.compress(stamp + b"[" + b"0," * limits.IMPORT_VALUES + b"0]}", 1), "values"),
        (gzip.compress(bytes(2**20), 1) * (limits.IMPORT_BYTES // 2**20 + 1), "MB"),
        (bytes(limits.UPLOAD_BYTES + 1), "over the limit"),
    ]
    for file, why in cases:
        told = await load(other.gm, file)
        assert told.private
        assert why in told
        assert "othing was" in told
    assert await brewing.stored() == before


async def test_the_deepest_nesting_that_is_accepted_can_be_read_and_exported_again(brewing):
    await roll(brewing.ann)
    deep = json.loads("[" * 190 + "]" * 190)
    archive = changed(parsed(await export(brewing.gm)), "journal.-1.doc.inputs", {"deep": deep})
    other = await brewing.another_server()
    assert "Imported" in await load(other.gm, archive)
    assert "Stir" in await other.gm.slash("research log", project="Soup")
    assert parsed(await export(other.gm))["journal"] == archive["journal"]


async def test_an_import_with_no_room_stores_nothing(brewing, monkeypatch):
    content, before = await export(brewing.gm), await brewing.stored()
    assert "already played there" in await load(brewing.gm, content)
    monkeypatch.setattr(limits, "CAMPAIGNS", 1)
    assert "A server may have" in await load(brewing.gm, content, place=brewing.channel)
    assert await brewing.stored() == before


async def test_an_import_that_breaks_off_is_out_of_reach_and_soon_cleared_away(brewing, monkeypatch):
    async def fail(*_):
        raise RuntimeError("boom")

    content, before, other = await export(brewing.gm), await brewing.stored(), await brewing.another_server()
    monkeypatch.setattr("bot.service.setup.bind_new", fail)
    other.expect_faults = True
    assert "Nothing was saved" in await load(other.gm, content)
    assert "boom" in other.faults.pop()
    assert "no campaign here" in await other.gm.slash("gm queue")
    assert len(await rows(brewing, "campaigns")) == 2
    await brewing.env.advance_time(2 * 24 * 3600)
    assert await brewing.stored() == before


async def test_a_file_that_discord_will_not_hand_over_is_a_refusal(table, monkeypatch):
    monkeypatch.setattr(table.env.backend.cdn, "get", lambda _: None)
    assert "Send it again" in await load(table.gm, b"{}")


@pytest.mark.parametrize("command", [lambda ann: ann.slash("gm export"), lambda ann: load(ann, b"{}")])
async def test_a_player_can_do_neither(brewing, command):
    told = await command(brewing.ann)
    assert "Only a GM" in told
    assert not told.message.attachments


@pytest.mark.parametrize("system", SIX)
async def test_whatever_play_leaves_behind_can_be_imported(table, system):
    await table.setup(system, time="free")
    random, spell = Random(system), "Spell"
    await table.ann.begin(system, spell)
    for turn in range(1, 25):
        card = await table.gm.slash("gm edit", project=spell)
        moves = [label for label, tap in card.buttons.items() if tap.startswith(("move:", "fill:", "resume:"))]
        if random.random() < 0.1 or not moves:
            await undo(table.gm, "Ann")
        elif (seen := await card.click(random.choice(moves))).form:
            await seen.submit(**{name: "1" for name, shown in seen.fields.items() if shown == ""})
        if turn % 8 == 0:
            content, copy = await export(table.gm), table.gm.at(table.guild.create_text_channel(f"copy-{turn}"))
            assert "Imported" in await load(table.gm, content, place=copy.channel)
            assert await export(copy) == content
