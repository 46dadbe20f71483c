"""Everything that waits: on a GM, on a player, or to be settled some day."""

from dataclasses import dataclass, field, replace
from typing import Literal

from bot.service import find, forms, last_word, limits, notices
from bot.service.call import Call
from bot.service.forms import Blank, Typed
from bot.service.game import Game, note
from bot.service.records import Character, Phase, Post
from bot.store import outbox
from rules.core import REQUIRED, Audience, Event, Inputs, Refusal
from rules.core import field as asks

STALLED_AFTER = 14 * notices.DAY


@dataclass(frozen=True)
class Item:
    opens: Literal["project", "character", "mishap"]
    id: int
    title: str
    why: str
    since: int = 0


@dataclass
class Queue:
    campaign: int
    on_gm: list[Item] = field(default_factory=list)  # oldest first
    on_players: list[Item] = field(default_factory=list)
    lasting: list[Item] = field(default_factory=list)
    parked: int = 0


@dataclass(frozen=True)
class Held:
    ids: tuple[int, int]
    character: str
    post: Post
    effect: str  # in game terms, which a private post leaves out


class Rewording(Inputs):
    title: str = asks(REQUIRED, "Title", length=100)
    text: str = asks(REQUIRED, "What the table is told", length=limits.EFFECT_LENGTH)
    detail: str = asks("", "The effect in game terms", length=limits.EFFECT_LENGTH)


async def gather(call: Call) -> Queue:
    async with call.read(gm=True) as game:
        queue = Queue(game.campaign.id)
        characters, cases = await find.queued(game, game.caller.now - STALLED_AFTER)
        for case in (one for one in cases if game.rules_over(one.character)):
            work = case.work
            item = Item("project", work.id, f"{case.character.name}: {work.name}", "", work.since)
            if work.waiting == "gm":
                queue.on_gm.append(replace(item, why="proposal" if work.phase is Phase.PROPOSED else "ruling"))
            elif work.waiting:
                queue.on_players.append(replace(item, why="revision" if work.phase is Phase.REVISED else "choice"))
            else:
                queue.on_players.append(replace(item, why="paused" if work.phase is Phase.PAUSED else "stalled"))
        for one in filter(game.rules_over, characters):
            if one.waiting:
                why = "; ".join(request.text for request in one.requests) or "ruling"
                queue.on_gm.append(Item("character", one.id, one.name, why, one.since))
            marks = [] if one.retired else last_word.marks(game, one)
            queue.lasting += [Item("character", one.id, one.name, f"{mark.kind}: {mark.text}") for _, mark in marks]
        for row in await game.rows(outbox.UNSENT):
            queue.parked += row.status == "parked"
            if row.status == "held" and game.rules_over(victim := await find.numbered(game, row.character_id)):
                queue.on_gm.append(Item("mishap", row.id, victim.name, "held mishap", row.due_at))
        for items in (queue.on_gm, queue.on_players):
            items.sort(key=lambda item: item.since)
        return queue


async def held(call: Call, number: int) -> Held:
    async with call.read(gm=True) as game:
        character, post = await _held(game, number)
        effect = " ".join(event.detail for event in post.withheld if event.kind == "mishap")
        return Held((game.campaign.id, number), character.name, post, notices.fill(effect, character.name, "the spell"))


async def reword_form(call: Call, number: int) -> Blank:
    found = await held(call, number)
    return Blank("Reword and release", list(Rewording.inputs().values()), found.post.model_dump(), found.ids)


async def release(call: Call, number: int, typed: Typed | None, *, announce: bool = True) -> str:
    async with call.write(gm=True) as game:
        character, post = await _held(game, number)
        if typed is not None:
            post = post.model_copy(update=forms.read(Rewording, typed).dump())
        status = "due" if announce else "dropped"
        await game.run(outbox.SAVE, post=number, status=status, doc=post.model_dump_json())
        game.posted = True
        case = await find.stored_project(game, post.project) if post.project else None
        told = [_as_released(event, post) if typed is not None else event for event in post.withheld]
        events = told if announce else [note("A mishap was kept back.", Audience.GM)]
        game.record(
            "Mishap released" if announce else "Mishap kept back",
            events,
            character,
            case.work if case else None,
            undo="never",
            quietly=True,
        )
        return "The mishap is being announced." if announce else "The mishap will not be announced. Its effects stand."


def _as_released(event: Event, post: Post) -> Event:
    """In a GM's new words. A private post leaves the effect out, but its player must still hear it."""
    words = {"title": post.title, "text": post.text, "detail": post.detail or event.detail * post.private}
    return event.model_copy(update=words) if event.kind == "mishap" else event


async def _held(game: Game, number: int) -> tuple[Character, Post]:
    rows = await game.rows(outbox.ONE, post=number)
    if not rows or rows[0].status != "held":
        raise Refusal("That mishap has been dealt with already. /gm queue shows what is left.")
    character = await find.numbered(game, rows[0].character_id)
    game.require_gm(character)
    return character, Post.model_validate_json(rows[0].doc)
