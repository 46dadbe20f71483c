"""Plays the real bot through SimCord, as people would: by command names, labels and what is on the screen."""

import re
from random import Random

import discord
from pydantic import SecretStr
from sqlalchemy import select

from bot.app import create_bot
from bot.settings import Settings
from bot.store.tables import metadata
from rules.core import ScriptedDice
from tests import toy

# A character and a spell in each system, as typed into the first two forms.
SAMPLES = {
    "gurps": ({"theory": 15, "magery": 2}, {"prerequisites": 2}),
    "priest": ({"level": 5, "wisdom": 15}, {"spell_level": 2}),
    "spellcraft": ({"caster_level": 5}, {"characteristics": "1,1,3,2,2"}),
    "mage": ({"level": 8, "intelligence": 12, "library": 8000, "laboratory": 1000}, {"spell_level": 3}),
    "risk": ({"level": 5}, {"spell_level": 3}),
    "keld": ({"intelligence": 12, "academics": 1, "sorcery": 6}, {"rank": 2}),
    "cauldron": ({"knack": 0}, {"stirs": 2}),
}


class Dice(ScriptedDice):
    """Scripted faces while there are any, and then seeded ones."""

    def __init__(self):
        super().__init__()
        self.random = Random(0)

    def script(self, *faces):
        assert not self.faces, f"dice left over: {list(self.faces)}"
        self.faces.extend(faces)

    def face(self, sides):
        return super().face(sides) if self.faces else self.random.randint(1, sides)


def controls(components):
    for component in components:
        component = component if isinstance(component, dict) else component.to_dict()
        if "custom_id" in component:
            yield component
        yield from controls([component["component"]] if "component" in component else component.get("components", []))


def text_of(message):
    """All the words of a message, without their markup."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    return re.sub(r"\\(.)|\*\*|`", lambda match: match[1] or "", "\n".join(filter(None, parts)))


class Seen:
    """A message or a form in front of one person. `in` searches its text."""

    def __init__(self, person, result=None, message=None):
        self.person, self.result = person, result
        if result:
            # A handler that never replies would otherwise pass unseen.
            assert result.acknowledged
            assert not person.table.faults or person.table.expect_faults, "\n".join(person.table.faults)
            message = None if result.modal else [result.response, *result.followups][-1]
        self.message = message
        self.form = result and result.modal
        self.text = text_of(message) if message else self.form["title"]
        found = list(controls(message.components)) if message else []
        self.buttons = {one["label"]: one["custom_id"] for one in found if "label" in one}
        self.options = {o["label"]: (one["custom_id"], o["value"]) for one in found for o in one.get("options", ())}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text}\n{list(self.buttons)} {list(self.options)} {self.form and self.fields}>"

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def fields(self):
        """The form's inputs by name, each with the value that it shows."""
        return {one["custom_id"].split(":")[0]: _shown(one) for one in controls(self.form["components"])}

    def by(self, person):
        return Seen(person, message=self.message)

    async def click(self, label):
        custom_id = self.buttons[_match(label, self.buttons, self)]
        return Seen(self.person, await self.person.actor.click(self.message, custom_id=custom_id))

    async def pick(self, label):
        custom_id, value = self.options[_match(label, self.options, self)]
        return Seen(self.person, await self.person.actor.select(self.message, [value], custom_id=custom_id))

    async def submit(self, **typed):
        assert self.form, self
        assert set(typed) <= set(self.fields), self
        values = {}
        for one in controls(self.form["components"]):
            value = typed.get(one["custom_id"].split(":")[0], _shown(one))
            values[one["custom_id"]] = [value] if "options" in one else value if isinstance(value, bool) else str(value)
        return Seen(self.person, await self.person.actor.submit_modal(self.result, values))

    async def fill(self, label, **typed):
        """Open a form from a button or a menu, and submit it."""
        opens = self.click if any(name.startswith(label) for name in self.buttons) else self.pick
        return await (await opens(label)).submit(**typed)


def _match(label, names, seen):
    found = [label] if label in names else [name for name in names if name.startswith(label)]
    assert len(found) == 1, f"{label!r} is not one control of {seen}"
    return found[0]


def _shown(control):
    if "options" in control:
        return next((option["value"] for option in control["options"] if option.get("default")), None)
    return control.get("default", False) if control["type"] == 23 else control.get("value") or ""


class Person:
    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel, self.id = table, actor, channel, actor.id

    def at(self, channel):
        return Person(self.table, self.actor, channel)

    async def slash(self, command, /, **options):
        return Seen(self, await self.actor.slash(self.channel, command, **options))

    async def suggestions(self, command, option, typed="", /, **filled):
        return [
            choice["name"] for choice in await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        ]

    def sees(self, message):
        return Seen(self, message=message)

    async def forge(self, action):
        """Press a button with any action, as if someone else's had leaked."""
        view = discord.ui.View().add_item(discord.ui.Button(label="Leaked", custom_id=action))
        view.stop()
        with self.table.env.time_context():
            message = await self.table.bot.get_channel(self.channel.id).send(view=view)
        return await self.sees(message).click("Leaked")

    async def draft(self, system, name="Test Spell", character=None, sheet=None, spec=None, effect="It works."):
        """Make a character, if one is named or there is none, and draft a spell."""
        stats, numbers = SAMPLES[system]
        if character:
            form = await self.slash("character create", system=system)
            await form.submit(character_name=character, **stats | (sheet or {}))
        form = await self.slash("research start", system=system)
        if "name" not in form.fields:
            naming = {"character_name": self.actor.name} if "character_name" in form.fields else {}
            form = await (await form.submit(**naming, **stats | (sheet or {}))).click("Describe the spell")
        return await form.submit(name=name, effect=effect, **numbers | (spec or {}))

    async def begin(self, system, name="Test Spell", *, verdict=None, gm=None, **draft):
        """Take a project as far as its approval, with days to spare. Returns the player's card."""
        await (await self.draft(system, name, **draft)).click("Send to the GMs")
        review = await (gm or self.table.gm).at(self.channel).slash("gm review", project=name)
        form = await review.click("Approve with")
        days = {"days": 1000} if "days" in form.fields else {}
        approved = await form.submit(**days | (verdict or {}))
        assert "Approved" in approved
        return await self.slash("research status", project=name)


class Table:
    """One server: `gm` has Manage Server, and `ann` and `bob` are players."""

    def __init__(self, database_url, faults):
        self.database_url, self.faults, self.expect_faults = database_url, faults, False
        self.dice = Dice()

    def new_bot(self, **settings):
        settings = Settings.model_construct(database_url=SecretStr(self.database_url), **settings)
        self.bot = create_bot(settings, dice=self.dice, systems=[toy.SYSTEM])
        self.bot.patience = 600  # on a busy machine, deferring would make the number of calls a matter of luck
        return self.bot

    async def open(self, env, name="The Table"):
        self.env = env
        self.guild = env.create_guild(name)
        self.channel = self.guild.create_text_channel("general")
        self.admins = self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        self.gm, self.ann, self.bob = self.join("Gwen", self.admins), self.join("Ann"), self.join("Bob")
        await env.settle()
        return self

    async def another_server(self, name="Elsewhere"):
        other = Table(self.database_url, self.faults)
        other.bot, other.dice = self.bot, self.dice
        return await other.open(self.env, name)

    def join(self, name, *roles):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def private_channel(self, name):
        hidden, shown = discord.PermissionOverwrite(view_channel=False), discord.PermissionOverwrite(view_channel=True)
        overwrites = {self.guild.default_role: hidden, self.admins: shown, self.bot.user: shown}
        return self.guild.create_text_channel(name, overwrites=overwrites)

    async def setup(self, game, **settings):
        await self.gm.slash("gm setup", game=game)
        await self.settings(**settings)

    async def settings(self, **settings):
        for page in ("Pace", "Trust") if settings else ():
            form = await (await self.gm.slash("gm setup")).pick(page)
            await form.submit(**{name: settings.pop(name) for name in list(settings) if name in form.fields})
        assert not settings

    async def restart(self):
        await self.bot.service.database.close()
        await self.env.restart_bot(self.new_bot())

    def posts(self, channel=None):
        """What the bot has said by itself, rather than in answer to someone."""
        return [message for message in (channel or self.channel).history() if not message.interaction_metadata]

    def mishaps(self, channel=None):
        return [text_of(message) for message in self.posts(channel) if "💥" in text_of(message)]

    async def stored(self):
        """Every row, to show that something changed nothing."""
        async with self.bot.service.database.read() as link:
            return {
                name: sorted(map(tuple, await link.all(select(one))), key=repr) for name, one in metadata.tables.items()
            }
