"""What people do again and again in both stories."""

import re

from tests.table import text_of


async def roll(person, *faces, command="research roll", **options):
    """Roll with exactly these faces on the bot's dice."""
    person.table.dice.script(*faces)
    random = person.table.dice.random.getstate()
    card = await person.slash(command, **options)
    assert not person.table.dice.faces, card
    assert person.table.dice.random.getstate() == random, f"more dice were rolled than the story gives: {card}"
    return card


async def open_notice(person, channel=None):
    """Tap Open on the last thing that the bot said by itself."""
    return await person.sees(person.table.posts(channel)[-1]).click("Open")


def mentions(person, channel=None):
    return [text_of(post) for post in person.table.posts(channel) if f"<@{person.id}>" in post.content]


async def balances(person, character):
    """The days and gold on a character's card."""
    card = await person.slash("character show", character=character)
    return tuple(_number(re.search(rf"{label}: (\S+)", card.text)[1]) for label in ("Days in hand", "Purse"))


async def ledger_totals(person, character):
    """The days and gold that someone with a pencil gets from adding up the character's log."""
    page = await person.slash("character log", character=character)
    text = page.text
    while "Older" in page.buttons:
        page = await page.click("Older")
        text += "\n" + page.text
    amounts = " ".join(re.findall(r"<t:\d+:R> · (.*)", text))
    return tuple(sum(map(_number, re.findall(rf"(\S+) {unit}", amounts))) for unit in ("day", "gp"))


def _number(text):
    return int(text.replace(",", "").replace("−", "-"))
