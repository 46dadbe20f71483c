import gzip
import json

from simcord.backend.serializers import guild_create_payload
from sqlalchemy import select

from bot.store.tables import metadata

GOOD, MISHAP = (1, 6), (1, 1)  # the herbs' price, then the stir
CALLBACK, POST = "/interactions/*/callback", "/channels/*/messages"


async def roll(person, faces=GOOD):
    person.table.dice.script(*faces)
    return await person.slash("research roll")


async def roll_unanswered(person, faces=GOOD):
    person.table.dice.script(*faces)
    return await person.actor.slash(person.channel, "research roll")


async def rows(table, name):
    async with table.bot.service.database.read() as link:
        return await link.all(select(metadata.tables[name]))


async def stirs(table):
    return sum(json.loads(row.doc)["action"] == "Stir" for row in await rows(table, "journal"))


async def attached(seen):
    (file,) = seen.message.attachments
    return await file.read()


def parsed(content):
    return json.loads(gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content)


def sends(table, channel=None):
    """The body of every attempt to post in a channel."""
    path = f"/channels/{(channel or table.channel).id}/messages"
    return [one.json for one in table.env.http_requests if (one.method, one.path) == ("POST", path)]


async def outage(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), "unavailable": True})
    await table.env.settle()


async def announce_server(table, **more):
    backend = table.env.backend
    payload = dict(guild_create_payload(backend, backend.get_guild(table.guild.id)))
    payload.pop("unavailable", None)  # Discord leaves it out when the bot joins
    backend.emit("GUILD_CREATE", payload | more)
    await table.env.settle()
