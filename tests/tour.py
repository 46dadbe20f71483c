"""One use of every slash command, autocomplete, button and form, for tests and benchmarks to watch."""

from discord import AppCommandOptionType, app_commands

from bot.cogs.answer import ROUTES
from bot.ui.text import GOLD

DAY = 24 * 3600
SPELLS = b"name,effect,spell_level\nAnvil,It falls.,1\nBellows,It blows.,2\n"


def commands(bot):
    return [one for one in bot.tree.walk_commands() if isinstance(one, app_commands.Command)]


def everything(bot):
    """The names that `name_of` gives over a whole tour, forms aside."""
    names = {f"/{one.qualified_name}" for one in commands(bot)} | {f"tap {route}" for route in ROUTES}
    return names | {
        f"/{c.qualified_name} {one.name}:" for c in commands(bot) for one in c.parameters if one.autocomplete
    }


def name_of(interaction):
    """A name for the gateway's payload."""
    data = interaction["data"]
    if "custom_id" in data:
        route = (data.get("values") or [data["custom_id"]])[0].split(":")[0]
        return f"{'form' if 'components' in data else 'tap'} {route}"
    words, options = [data["name"]], data["options"]
    while options and options[0]["type"] == AppCommandOptionType.subcommand.value:
        words.append(options[0]["name"])
        options = options[0].get("options", [])
    return "/" + " ".join(words + [f"{one['name']}:" for one in options if one.get("focused")])


def accepted(seen):
    """A refusal is quicker than the real thing, so none may pass for it."""
    embeds = seen.message.embeds if seen.message else []
    assert not (embeds and not embeds[0].title and embeds[0].colour.value == GOLD), seen
    return seen


async def ask(person, command, /, **options):
    return accepted(await person.slash(command, **options))


async def tap(seen, route, ending=""):
    """Use the first button or menu entry that has this route."""
    found = [(seen.click, label, action) for label, action in seen.buttons.items()]
    found += [(seen.pick, label, action) for label, (_, action) in seen.options.items()]
    for use, label, action in found:
        if action.startswith(f"{route}:") and action.endswith(ending):
            return accepted(await use(label))
    raise AssertionError(f"no {route} in {seen}")


async def fill(seen, route, ending="", /, **typed):
    return await submit(await tap(seen, route, ending), **typed)


async def submit(form, **typed):
    return accepted(await form.submit(**typed))


async def tour(table, number):
    """Two new players pass through the table's campaign, which must play every system."""
    ann, bob = table.join(f"Ann {number}"), table.join(f"Bob {number}")
    hero = f"Hero {number}"
    for part in (_talks, _helping, _ritual, _sheet, _reading, _autocomplete):
        await part(table, ann, bob, hero)
    await _own_campaign(table, number)
    await ask(ann, "character retire", character=hero)
    await ask(table.gm, "gm transfer", character=hero, player=bob.actor)
    await ask(bob, "privacy export")
    await tap(await ask(bob, "privacy erase"), "erase")


async def _talks(table, ann, bob, hero):
    gm, spell = table.gm, f"{hero}'s Brew"
    ready = await submit(await ask(ann, "research start", system="spellcraft"), character_name=hero, caster_level=5)
    draft = await fill(ready, "new", name=spell, effect="It bubbles.", characteristics="1,1,3,2,2")
    await tap(await fill(draft, "edit", effect="It boils."), "send")
    await table.env.advance_time(DAY)
    await tap(await ask(ann, "research status"), "nudge")
    await fill(await ask(gm, "gm review", project=spell), "verdict", "revise")
    await tap(await tap(await ask(ann, "research status"), "counter"), "send")
    await fill(await tap(gm.sees(table.posts()[-1]), "review"), "verdict", "revise")
    await tap(await tap(ann.sees(table.posts()[-1]), "project"), "accept")
    await ask(gm, "gm grant", character=hero, days=100)
    await ask(gm, "gm modifier", project=spell, name="Inspired", value=20)
    table.dice.script(1)
    await ask(ann, "research roll")
    await tap(await ask(gm, "gm undo", character=hero), "undo")
    await fill(await ask(gm, "gm edit", project=spell), "edit", "terms:rolls", days=3)
    await ask(ann, "research pause")
    await tap(await tap(await ask(ann, "research resume"), "pause"), "resume")


async def _helping(table, ann, bob, hero):
    spell = f"{hero}'s Brew"
    await submit(await ask(bob, "character create", system="spellcraft"), character_name=f"Friend of {hero}")
    for leaves in (True, False):
        await submit(await ask(bob, "research assist", project=spell), how="I stir.")
        await tap(await tap(table.gm.sees(table.posts()[-1]), "reviewsheet"), "answer", ":1")
        if leaves:
            await ask(bob, "research assist", project=spell, leave=True)
    await tap(await ask(ann, "research status"), "dismiss")
    await ask(ann, "research odds")
    card = await ask(ann, "research status")
    await tap(card, "odds")
    while not any(action.startswith("fill:") for action in card.buttons.values()):
        table.dice.script(10)
        card = await tap(card, "move", ":1")
    for by_command in (True, False):
        table.dice.script(20)
        await (ask(ann, "experiment", site="A field") if by_command else fill(card, "fill", site="A field"))
        await tap(await ask(table.gm, "gm undo", character=hero), "undo")
        card = await ask(ann, "research status")
    await tap(card, "giveup")
    await tap(await ask(ann, "research abandon"), "abandon")


async def _ritual(table, ann, bob, hero):
    gm, spell = table.gm, f"{hero}'s Ward"
    ready = await submit(await ask(ann, "pray"), level=5, wisdom=15)
    await tap(await fill(ready, "new", name=spell, effect="It wards.", spell_level=2), "send")
    await fill(await ask(gm, "gm review", project=spell), "verdict", "approve", days=100)
    table.dice.script(1, 1, 100)
    await ask(ann, "pray", steps=2)
    table.dice.script(1, 20)
    await ask(ann, "pray")
    await ask(gm, "gm lift", character=hero)


async def _sheet(table, ann, bob, hero):
    gm = table.gm
    await submit(await ask(gm, "character edit", character=hero, system="priest"), wisdom=16)
    await fill(await ask(gm, "character show", character=hero, system="priest"), "stats", wisdom=17)
    await ask(gm, "character levelup", character=hero, system="priest")
    await tap(await ask(gm, "character show", character=hero, system="priest"), "level")
    await fill(await ask(ann, "character show"), "days")
    await table.env.advance_time(DAY)
    await tap(await ask(ann, "character show"), "remind")
    await fill(await ask(gm, "gm edit", character=hero), "grantwith", days=3)
    await submit(await ask(gm, "spellbook add", character=hero, system="spellcraft"), name="Old Hat", effect="Hats.")
    await ask(gm, "spellbook teach", character=hero, spell="Old Hat", student=f"Friend of {hero}")
    await ask(gm, "spellbook remove", character=f"Friend of {hero}", spell="Old Hat")
    await submit(await ask(bob, "character create", system="risk"), character_name=f"Wizard of {hero}")
    await tap(await ask(bob, "character levelup"), "own", "draw_spell")
    await ask(bob, "character use", character=f"Friend of {hero}")


async def _reading(table, ann, bob, hero):
    for command in ("help", "spellbook show", "character log", "research log", "research list"):
        await ask(ann, command)
    for route in ("sheet", "log", "book"):
        await tap(await ask(ann, "character show"), route)
    await tap(await ask(ann, "spellbook show"), "spell")
    await tap(await ask(ann, "rules", system="mage"), "read")
    await ask(table.gm, "gm queue")
    await ask(table.gm, "gm doctor")
    await ask(table.gm, "gm export")
    # These buttons appear only on long lists, and on forms that were refused or came late.
    campaign = next(iter((await ask(ann, "character show")).options.values()))[1].split(":")[1]
    project = (await ann.actor.autocomplete(ann.channel, "research status", "project", f"{hero}'s Ward"))[0]["value"]
    character = (await ann.actor.autocomplete(ann.channel, "character show", "character", hero))[0]["value"]
    for action in ("list:{}:0", "create:{}:priest:0", f"known:{{}}:{character[1:]}:priest:", "queue:{}:0"):
        accepted(await table.gm.forge(action.format(campaign)))
    await bob.forge(f"assist:{campaign}:{project[1:]}:{character[1:]}")


async def _autocomplete(table, ann, bob, hero):
    for command in commands(table.bot):
        person = table.gm if command.qualified_name.startswith("gm") else ann
        for option in (one.name for one in command.parameters if one.autocomplete):
            filled = {"character": hero} if option == "consequence" else {}
            await person.suggestions(command.qualified_name, option, "e", **filled)


async def _own_campaign(table, number):
    """What would change the table's campaign for good is done in a second one."""
    home, spare = (table.guild.create_text_channel(f"{name}-{number}") for name in ("home", "spare"))
    gm = table.gm.at(home)
    await tap(await ask(gm, "gm setup", separate=home, name="Second"), "game", ":0:Second")
    await tap(await ask(gm, "gm setup", game="priest", mishap_channel=spare), "unlink")
    await fill(await tap(await ask(gm, "gm setup"), "system", "mage"), "settings", "rolls", mishaps="held")
    await ask(gm, "gm spells", system="mage", file=("spells.csv", SPELLS))
    await fill(await ask(gm, "gm spells", system="mage"), "paste", rows=SPELLS.decode())
    await fill(await ask(gm, "gm mishaps", system="priest"), "table", lines="The candles go out.")
    await tap(await tap(await gm.draft("mage"), "send"), "approve")
    await tap(await fill(await ask(gm, "gm houserules", system="mage"), "rules", cost_multiplier=20), "applyrules")
    for spell, releases in (("Plea", True), ("Vigil", False)):
        await gm.begin("priest", spell)
        table.dice.script(1, 1, 100, 1, 20)
        await ask(gm, "pray", steps=3)
        held = await tap(await ask(gm, "gm queue"), "held")
        if releases:
            table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
        await (tap(held, "release", ":1") if releases else fill(held, "reword", text="A hush falls."))
    await tap(await ask(gm, "gm doctor"), "retry", ":1")
    exported = (await ask(gm, "gm export")).message.attachments[0]
    await table.bot.get_channel(home.id).delete()
    gm = gm.at(spare)
    await tap(await (await ask(gm, "gm doctor")).pick("Second"), "rehome")
    await ask(gm, "gm delete", name="Second")
    await ask(gm, "gm import", file=(exported.filename, await exported.read()), place=spare)
    await ask(gm, "gm delete", name="Second")
