"""The demo's server: a GM, two players, and a project in each system."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

import discord
from simcord import ChannelHandle, Env, MemberActor

from bot.service import drafts, proposals, setup
from bot.service.call import Call, Service
from bot.service.cards import Card
from bot.service.drafts import Fork, Start
from bot.service.game import Caller
from bot.store.tables import outbox
from rules.core import ScriptedDice


class Sample(NamedTuple):
    player: int
    system: str
    sheet: dict[str, object]
    spell: dict[str, object]
    approved: bool = True


WELCOME = (
    "Welcome to the table! You begin as **Player 1**, whose wizard Pip is inventing a spell. "
    "Press **Research** on the card, or type `/` for commands.\n"
    "Change who you are with **Viewing as**, at the top. As GM, you have a proposal waiting in `/gm queue`."
)
WELCOME_EMPTY = (
    "You begin as the **GM** of a new server: type `/gm setup`. "
    "Then become a player with **Viewing as**, at the top, and type `/research start`."
)

# Each player's last character is their usual one.
SAMPLES = (
    Sample(
        0,
        "keld",
        {"character_name": "Animus", "intelligence": 12, "academics": 1, "sorcery": 6},
        {"name": "Darkspear", "effect": "A javelin of black glass, thrown by will alone.", "rank": 2},
    ),
    Sample(
        0,
        "risk",
        {"character_name": "Vesper", "level": 5},
        {"name": "Borrowed Wings", "effect": "Fly for ten minutes on a passing bird's account.", "spell_level": 3},
    ),
    Sample(
        1,
        "gurps",
        {"character_name": "Marvin", "theory": 15, "magery": 2},
        {"name": "Create Water", "effect": "A gallon of clean water, out of thin air.", "prerequisites": 2},
    ),
    Sample(
        1,
        "mage",
        {"character_name": "Odalys", "level": 8, "intelligence": 12, "library": 8000, "laboratory": 1000},
        {"name": "Lantern Moths", "effect": "A swarm of glowing moths seeks out the invisible.", "spell_level": 3},
        approved=False,
    ),
    Sample(
        1,
        "priest",
        {"character_name": "Karna", "level": 5, "wisdom": 15},
        {"name": "Ember Ward", "effect": "A ring of coals that no undead thing will cross.", "spell_level": 2},
    ),
    Sample(
        0,
        "spellcraft",
        {"character_name": "Pip", "caster_level": 5},
        {
            "name": "Exploding Chickens",
            "effect": "Summons a chicken, which flies at the foe and bursts in a cloud of frost.",
            "characteristics": "range 40 ft, cold, summon material, 1 HD, Exploding +3",
        },
    ),
)


async def set_the_table(env: Env, service: Service, *, empty: bool) -> tuple[ChannelHandle, list[MemberActor]]:
    env.backend.bot_user.name = "Spellwright"
    guild = env.create_guild("The Demo Table")
    channel = guild.create_text_channel("spell-research", topic="Type / for commands. Start with /help.")
    role = guild.create_role("GM", permissions=discord.Permissions(manage_guild=True), mentionable=True)
    gm = guild.add_member(env.create_user("GM"), roles=[role])
    players = [guild.add_member(env.create_user(name)) for name in ("Player 1", "Player 2")]
    await env.settle()
    if empty:
        await gm.send(channel, WELCOME_EMPTY)
        return channel, [gm, *players]
    caller = Caller(guild.id, gm.id, channel.id, 0, int(env.now().timestamp()), manages=True)
    await _propose_samples(service, caller, players, role.id)
    await gm.send(channel, WELCOME)
    # The opening roll is a set one, so that the welcome is true. All later ones are random.
    fair, service.dice = service.dice, ScriptedDice(14)
    await players[0].slash(channel, "research roll")
    service.dice = fair
    return channel, [*players, gm]


async def _propose_samples(service: Service, gm: Caller, players: list[MemberActor], role: int) -> None:
    numbers = count(1)

    def call(player: int | None = None) -> Call:
        caller = gm if player is None else replace(gm, user=players[player].id, manages=False)
        return Call(service, replace(caller, interaction=next(numbers)))

    await setup.create(call(), ",".join(service.systems), "The Demo Table", [gm.guild], {"gm_role": role})
    for sample in SAMPLES:
        ready = await drafts.submit(call(sample.player), Start(system=sample.system), sample.sheet)
        assert isinstance(ready, Fork)
        draft = await drafts.submit(
            call(sample.player), Start(int(ready.options[0][1][1]), sample.system), sample.spell
        )
        assert isinstance(draft, Card)
        sent = await proposals.send(call(sample.player), *draft.ids[1:], 0)
        if sample.approved:
            await proposals.rule(call(), *sent.ids[1:], 2 * sent.allowance, "approve", {})
    async with service.database.write() as link:
        await link.run(outbox.delete())  # the channel should not open on a dozen mentions
