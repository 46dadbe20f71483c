"""Each cap is enforced, and docs/limits.md states it."""

import re
from pathlib import Path

import pytest

from bot.service import limits
from rules.core import NAME_LENGTH
from rules.systems import installed
from tests.safety.helpers import GOOD, stirs

ROWS = re.findall(r"^\|(.+)\|$", (Path(__file__).parents[2] / "docs/limits.md").read_text(), re.MULTILINE)


def stated(what):
    (row,) = [row for row in ROWS if row.strip().startswith(what)]
    number, unit = re.match(r" ([\d,]+)( MB)?", row.split("|")[1]).groups()
    return int(number.replace(",", "")) * (2**20 if unit else 1)


async def refused(table, action, words):
    before = await table.stored()
    told = await action
    assert told.private
    assert words in told
    assert await table.stored() == before


@pytest.mark.parametrize("name", [name for name in vars(limits) if name.isupper()])
def test_every_cap_is_stated(name):
    assert stated(f"{next(row for row in ROWS if f'`{name}`' in row).split('|')[0].strip()} |") == getattr(limits, name)


def test_the_systems_caps_are_stated():
    systems = installed()
    assert stated("A name") == NAME_LENGTH
    assert stated("Risk") == systems["risk"].spec.inputs()["risk"].high
    assert stated("Characteristics of") == systems["spellcraft"].spec.inputs()["characteristics"].length
    for name, system in systems.items():
        assert not system.most_helpers or stated(f"Helpers in `{name}`") == system.most_helpers


async def test_a_batch_stops_at_the_cap_and_a_longer_one_is_refused(brewing):
    card = await brewing.ann.slash("research status")
    brewing.dice.script(*(GOOD[0], 2) * limits.BATCH)
    card = await card.click("Keep going")
    assert await stirs(brewing) == limits.BATCH
    # Discord holds the command's option to the cap, so only a forged button can ask for more.
    forged = {"component_type": 2, "custom_id": card.buttons["Keep going"] + "0"}
    result = await brewing.ann.actor._dispatch_interaction(3, brewing.channel, forged)
    assert f"1 to {limits.BATCH} steps" in result.response.embeds[0].description
    assert await stirs(brewing) == limits.BATCH


async def test_risk(table):
    await table.setup("risk")
    await table.ann.begin("risk")
    form = await table.ann.slash("research start")
    await refused(table, form.submit(name="Rash", spell_level=1, risk=stated("Risk") + 1), str(stated("Risk")))
    assert "Rash" in await (await table.ann.slash("research start")).submit(name="Rash", spell_level=1, risk=20)


async def test_characteristics(table):
    await table.setup("spellcraft")
    most = stated("Characteristics of")
    assert "Send to the GMs" in (await table.ann.draft("spellcraft", spec={"characteristics": "1," * most})).buttons
    await refused(table, table.ann.draft("spellcraft", "More", spec={"characteristics": "1," * (most + 1)}), str(most))


async def test_open_projects(brewing):
    for number in range(limits.OPEN_PROJECTS_EACH - 1):
        await brewing.ann.draft("cauldron", f"Soup {number}")

    async def one_more():
        form = await brewing.ann.slash("research start")
        return await form.submit(name="Too Many") if form.form else form

    await refused(brewing, one_more(), "the most allowed")


async def test_modifiers(brewing):
    for number in range(limits.MODIFIERS):
        await brewing.gm.slash("gm modifier", project="Soup", name=f"Omen {number}", value=1)
    await refused(brewing, brewing.gm.slash("gm modifier", project="Soup", name="Last", value=1), "modifiers")


async def test_text_grants_and_files(brewing):
    gm = brewing.gm
    await refused(brewing, gm.slash("gm setup", name="x" * (NAME_LENGTH + 1)), str(NAME_LENGTH))
    await refused(brewing, gm.slash("gm grant", days=limits.DAYS + 1), f"{limits.DAYS:,}")
    await refused(brewing, gm.slash("gm grant", gold=limits.GOLD + 1), f"{limits.GOLD:,}")
    for content, words in [
        (bytes(limits.SPELL_FILE_BYTES + 1), "over the limit"),
        (b"name,effect\nLong," + b"x" * (limits.EFFECT_LENGTH + 1), f"{limits.EFFECT_LENGTH:,}"),
        (b"name\n" + b"".join(b"Spell %d\n" % number for number in range(limits.SPELLS + 1)), f"{limits.SPELLS:,}"),
    ]:
        await refused(brewing, gm.slash("gm spells", file=("list.csv", content)), words)


async def test_mishap_tables(table):
    await table.setup("gurps")
    tables = await table.gm.slash("gm mishaps")
    first = next(iter(tables.options | tables.buttons))
    await refused(table, tables.fill(first, lines="Oh.\n" * (limits.TABLE_LINES + 1)), str(limits.TABLE_LINES))
    await refused(table, tables.fill(first, lines="x" * (limits.TABLE_LINE_LENGTH + 1)), "longer than")


@pytest.mark.parametrize(("cap", "words"), [("CHARACTERS_EACH", "A player may"), ("CHARACTERS", "A campaign may")])
async def test_characters(brewing, monkeypatch, cap, words):
    monkeypatch.setattr(limits, cap, 1)
    await refused(brewing, (await brewing.ann.slash("character create")).submit(character_name="Second"), words)


async def test_requests_spellbooks_and_campaigns(brewing, monkeypatch):
    async def add(person, name):
        return await (await person.slash("spellbook add", character="Ann")).submit(name=name)

    for cap in ("REQUESTS_EACH", "SPELLS", "CAMPAIGNS"):
        monkeypatch.setattr(limits, cap, 1)
    await add(brewing.ann, "Tea")
    await refused(brewing, add(brewing.ann, "Coffee"), "requests waiting")
    await add(brewing.gm, "Cocoa")
    await refused(brewing, add(brewing.gm, "Milk"), "A spellbook holds")
    await refused(brewing, brewing.gm.slash("gm setup", game="cauldron", separate=brewing.channel), "A server may")
