"""GM-only means GM-only, and no campaign or server reaches another's."""

import discord
import pytest

from bot.cogs.answer import ROUTES
from tests.table import controls

# What a character's own player may use. Every other route must turn them away.
PLAYERS_ROUTES = {
    "new", "send", "accept", "counter", "project", "pause", "resume", "giveup", "abandon", "assist", "dismiss", "odds",
    "list", "create", "sheet", "level", "days", "remind", "known", "book", "spell", "read", "erase",
}  # fmt: skip
# These serve both, so each use is told apart by whether the player's own cards offer it.
SHARED_ROUTES = {"edit", "move", "fill", "own", "stats", "log", "nudge"}
FORM_ROUTES = {"edit", "fill", "stats", "verdict", "grantwith", "reword", "settings", "rules", "table", "paste"}


@pytest.fixture
async def world(table):
    """A campaign in which every kind of thing waits for its GM, `keeper`. `rival` runs another one."""
    keepers, rivals = table.guild.create_role("Keepers"), table.guild.create_role("Rivals")
    table.keepers, table.keeper, table.rival = keepers, table.join("Keeper", keepers), table.join("Rival", rivals)
    await table.setup("AD&D 2e, d20, D&D 5e", mishaps="held")
    await table.gm.slash("gm setup", gm_role=keepers)
    await table.gm.slash("gm setup", game="GURPS", separate=table.guild.create_text_channel("other"), gm_role=rivals)
    ann = table.ann
    await ann.begin("priest", "Broken", sheet={"wisdom": 3})
    table.dice.script(1, 1, 100, 1, 20)
    await ann.slash("pray", steps=3)
    await ann.begin("priest", "Answered")
    table.dice.script(1, 1, 1)
    await ann.slash("pray", steps=2)
    await ann.begin("spellcraft", "Running")
    await ann.begin("mage", "Old rules")
    rules = await table.gm.slash("gm houserules", system="mage")
    await rules.fill(next(iter(rules.options)), cost_multiplier=20)
    await (await ann.slash("character show")).fill("Ask for more days")
    await (await ann.draft("risk", "Proposed")).click("Send to the GMs")
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    await table.gm.slash("gm transfer", character="Ann", player=ann.actor)
    return table


def gm_commands(table):
    values = {"project": "Running", "character": "Ann", "name": "Boon", "value": 1, "file": ("a.csv", b"name\nX")}
    for command in table.bot.tree.get_command("gm").commands:
        required = {one.name: values[one.name] for one in command.parameters if one.required}
        optional = {"grant": {"days": 5}, "setup": {"game": "GURPS"}, "spells": {"file": values["file"]}}
        yield command, required
        yield command, required | optional.get(command.name, {})


async def screens(person, commands):
    return [await person.slash(command, **options) for command, options in commands]


def actions(seen):
    menus = [one for one in controls(seen.message.components) if "options" in one]
    return {*seen.buttons.values(), *(option["value"] for menu in menus for option in menu["options"])}


def refused(answer):
    """Someone who may not know of a project is told that there is none."""
    return "a GM" in answer or "no project like that" in answer


async def test_every_gm_command_button_and_form_refuses_everyone_else(world):
    table, keeper = world, world.keeper
    projects = ("Answered", "Running", "Proposed")
    sheets = [
        ("character show", {"character": "Ann", "system": name}) for name in ("priest", "mage", "risk", "spellcraft")
    ]
    shared = [("research status", {"project": name}) for name in projects] + sheets
    only = [(f"gm {name}", {"system": "mage"}) for name in ("houserules", "mishaps", "spells")]
    only += [("gm setup", {}), ("gm queue", {}), ("gm doctor", {}), ("gm undo", {"character": "Ann"})]
    gms = {action for seen in await screens(keeper, shared + only) for action in actions(seen)}
    for opens in actions(await keeper.slash("gm queue")):
        gms |= actions(await keeper.forge(opens))
    gms -= {action for seen in await screens(table.ann, shared) for action in actions(seen)}
    gms = {action for action in gms if action.split(":")[0] not in PLAYERS_ROUTES}
    gms |= {"game:0:1:0:Mine", "rehome:1", "doctor:1", "queue:1:0"}
    assert {action.split(":")[0] for action in gms} >= set(ROUTES) - PLAYERS_ROUTES - SHARED_ROUTES

    before, forms = await table.stored(), 0
    for person in (table.ann, table.bob, table.rival):
        for command, options in gm_commands(table):
            answer = await person.slash(f"gm {command.name}", **options)
            assert "Only a GM" in answer, command.name
            assert answer.private
            for option in (one.name for one in command.parameters if one.autocomplete):
                filled = {"character": "Ann"} if option == "consequence" else {}
                assert await person.suggestions(f"gm {command.name}", option, **filled) == []
        for action in sorted(gms):
            answer = await person.forge(action)
            assert not answer.form, action
            assert refused(answer), action
            assert answer.private

    # A form is opened while its user is a GM, and submitted once they are not.
    for person in (table.ann, table.rival):
        member, role = table.bot.get_guild(table.guild.id), discord.Object(table.keepers.id)
        await table.bot.http.add_role(member.id, person.id, role.id)
        opened = [await person.forge(action) for action in sorted(gms) if action.split(":")[0] in FORM_ROUTES]
        await table.bot.http.remove_role(member.id, person.id, role.id)
        for form in opened:
            changed = {
                one["custom_id"].split(":")[0]: "2" for one in controls(form.form["components"]) if one["type"] == 4
            }
            answer = await form.submit(**changed)
            assert refused(answer), form.form["custom_id"]
            forms += 1
    assert forms > 30
    assert await table.stored() == before


async def test_no_server_sees_anothers_data(table):
    await table.setup("GURPS")
    card = await table.ann.begin("gurps", "Ours")
    there = await table.another_server()
    await there.setup("GURPS")
    assert await there.gm.suggestions("gm edit", "project") == []
    assert "no project" in await there.gm.slash("research status", project="#2")
    before = await table.stored()
    for action in actions(card) | actions(await table.gm.slash("gm setup")):
        assert "no campaign here" in await there.gm.forge(action)
    assert await table.stored() == before


async def test_under_the_defaults_a_player_gets_nothing_for_free(table):
    await table.setup("AD&D 2e")
    ann = table.ann
    await ann.begin("priest", "Ward", verdict={"days": 3})
    assert "a GM must agree" in await (await ann.slash("character edit")).submit(wisdom=25)
    table.dice.script(1, 1, 100, 1, 20)
    assert "needing 13 or less" in await ann.slash("pray", steps=3)
    assert "a GM must agree" in await ann.slash("character levelup")
    barred = await ann.draft("priest", "WARD!")
    assert "must reach level 6" in barred
    await (await ann.slash("research abandon")).click("Withdraw it")
    await ann.begin("priest", "Other", verdict={"days": 0})
    assert "with 0 in hand" in await ann.slash("pray")


async def test_gms_can_be_mere_players_on_their_own_characters(table):
    await table.setup("AD&D 2e", approval="another_gm")
    second = table.join("Second", table.admins)
    sent = await (await table.gm.draft("priest")).click("Send to the GMs")
    assert not sent.buttons
    assert "Nothing waits" in await table.gm.slash("gm queue")
    assert "mere player" in await table.gm.slash("gm review", project="Test Spell")
    await (await second.slash("gm review")).fill("Approve with", standing=17)
    await table.gm.slash("pray", steps=2)
    for command, options in [("gm grant", {"days": 9}), ("gm undo", {}), ("gm edit", {}), ("gm transfer", {})]:
        assert "mere player" in await table.gm.slash(command, character="Gwen", **options)
    assert "d100" not in await table.gm.slash("research log")
    assert "17" not in (await table.gm.slash("character show")).text.replace(str(table.gm.id), "")
