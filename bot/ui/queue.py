"""The GMs' queue."""

from bot.service.queue import Held, Item, Queue
from bot.ui.posts import mishap_embed
from bot.ui.screen import DANGER, GO, PRIMARY, Button, Menu, Option, Screen, action, pager
from bot.ui.text import ago, clip, embed, escape
from rules.core import count

_PAGE = 12
_ROUTES = {"project": "review", "character": "reviewsheet", "mishap": "held"}


def queue(found: Queue, page: int = 0) -> Screen:
    sections = [
        ("Waiting for a GM", found.on_gm),
        ("Waiting for players, or stalled", found.on_players),
        ("Bars, debts and afflictions", found.lasting),
    ]
    rows = [(f"{title} ({len(items)})", item) for title, items in sections for item in items]
    last = max(0, len(rows) - 1) // _PAGE
    page = min(page, last)
    shown = rows[page * _PAGE : (page + 1) * _PAGE]
    fields = [(title, "\n".join(_line(item) for under, item in shown if under == title)) for title in dict(shown)]
    lines = [] if found.on_gm else ["Nothing waits for a GM."]
    lines += [f"⚠️ {count(found.parked, 'post')} could not be delivered. See `/gm doctor`."] * bool(found.parked)
    made = embed("The GMs' queue", "\n".join(lines), fields, footer=f"Page {page + 1} of {last + 1}" * bool(last))
    buttons = [Button("Review the oldest", _opens(found, item), PRIMARY) for item in found.on_gm[:1]]
    options = [Option(item.title, _opens(found, item), item.why) for _, item in shown]
    return Screen(made, buttons + pager(page, page < last, "queue", found.campaign), [Menu("Open…", options)])


def held(found: Held) -> Screen:
    made = mishap_embed(found.post)
    if found.effect and not found.post.detail:
        made.add_field(name="The upshot, for the player alone", value=clip(escape(found.effect), 1024))
    made.set_author(name=f"Held: {found.character}'s mishap")
    buttons = [
        Button("Release", action("release", *found.ids, 1), GO),
        Button("Reword…", action("reword", *found.ids)),
        Button("Keep it back", action("release", *found.ids, 0), DANGER),
    ]
    return Screen(made, buttons)


def _line(item: Item) -> str:
    return f"**{escape(item.title)}** · {escape(clip(item.why, 100))}" + f" · {ago(item.since)}" * bool(item.since)


def _opens(found: Queue, item: Item) -> str:
    return action(_ROUTES[item.opens], found.campaign, item.id)
