"""Taking back a character's latest action."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.service import books, cards, find, notices
from bot.service.call import Call
from bot.service.case import Case
from bot.service.game import Game, note
from bot.service.records import Change, Character, Entry, Phase, Post, Record
from bot.store import journal, outbox, records
from bot.store.link import Row
from rules.core import Audience, Event, Refusal, key


@dataclass(frozen=True)
class Undoable:
    ids: tuple[int, int, int]  # campaign, character, the action's last entry
    character: str
    action: str
    at: int
    events: list[Event]


async def preview(call: Call, ref: find.Ref) -> Undoable:
    async with call.read(gm=True) as game:
        character, rows = await _latest(game, ref)
        entries = [Entry.model_validate_json(row.doc) for row in reversed(rows)]
        events = [e for one in entries for e in cards.visible(one.events, Audience.GM, character.name, one.spell)]
        return Undoable(
            (game.campaign.id, character.id, rows[0].id), character.name, _name(entries), entries[0].at, events
        )


async def undo(call: Call, ref: int, last_entry: int) -> str:
    """Restore project, sheet, spellbook and balances together, as a new entry."""
    async with call.write(gm=True) as game:
        character, rows = await _latest(game, ref)
        if rows[0].id != last_entry:
            raise Refusal(
                f"That is no longer {character.name}'s latest action, so nothing was undone. Use /gm undo again."
            )
        entries = [Entry.model_validate_json(row.doc) for row in rows]
        # One action can touch several projects, as new house rules do.
        numbers = sorted({row.project_id for row in rows if row.project_id})
        projects = {number: (await find.stored_project(game, number)).work for number in numbers}
        name_now = character.name
        for row, entry in zip(rows, entries, strict=True):
            character.days -= row.days
            character.gold -= row.gold
            _restore(character, entry.character)
            _restore(projects.get(row.project_id), entry.project)
            await books.swap(game, character.id, remove=(*entry.learned, *entry.forgot), add=entry.forgot)
            await _take_back_design(game, entry.handed)
        if key(character.name) != key(name_now) and await game.rows(records.CHARACTER_NAMED, typed=key(character.name)):
            raise Refusal(f"Another character is now called {character.name}. Rename that one, then undo this.")
        action = {"character": character.id, "interaction": rows[0].interaction_id}
        await game.run(journal.MARK_UNDONE, **action)
        posts = [(row, Post.model_validate_json(row.doc)) for row in await game.rows(outbox.OF_ACTION, **action)]
        await _correct_posts(game, character, posts)
        notices.update_character(game, character, tell=False)
        for project in projects.values():
            case = await find.with_helpers(Case(game, character, game.systems[project.system], project))
            notices.update_waiting(case, tell=False)
        audience, name = Audience(min(row.audience for row in rows)), _name(entries[::-1])
        events = [note(f"Taken back: {name}.", audience)]
        if any(post.withheld for _, post in posts):
            events.append(note("Its mishap never happened.", audience))  # which was released in an entry of its own
        for touched in projects.values() or (None,):
            game.record("Undo", events, character, touched, undo="never", quietly=audience is Audience.GM)
        return f"Taken back for {character.name}: {name}. Use /gm undo again to go further."


async def _latest(game: Game, ref: find.Ref) -> tuple[Character, Sequence[Row]]:
    """The entries of the latest action that stands, the last first."""
    character = await find.character(game, ref)
    game.require_gm(character)
    if not (latest := await game.rows(journal.LATEST_UNDOABLE, character=character.id)):
        raise Refusal(f"{character.name} has done nothing that can be undone. /character log shows the history.")
    return character, await game.rows(journal.ACTION, character=character.id, interaction=latest[0].interaction_id)


def _name(entries: list[Entry]) -> str:
    more = f" and {len(entries) - 1} more" if len(entries) > 1 else ""
    return f"{entries[0].action}{more}" + (f" ({entries[0].spell})" if entries[0].spell else "")


def _restore(record: Record | None, change: Change | None) -> None:
    if not (record and change):
        return
    values = record.model_dump(mode="json")
    before = dict(change.before)
    if "sheets" in before:
        # A sheet begun since then is no part of this action, and its projects still need it.
        before["sheets"] = values["sheets"] | before["sheets"]
    restored = type(record).model_validate(values | before)
    for name in before:
        setattr(record, name, getattr(restored, name))


async def _take_back_design(game: Game, draft: int | None) -> None:
    if draft:
        case = await find.stored_project(game, draft)
        if case.work.started:
            raise Refusal(f"{case.character.name} has begun work on that design. Undo their actions first.")
        case.work.phase = Phase.WITHDRAWN
        await game.run(journal.SEAL_PROJECT, project=draft)  # or undoing the heir's talks would bring it back
        notices.update_waiting(case, tell=False)
        game.record("Undo", [note("The handover was taken back.")], case.character, case.work, undo="never")


async def _correct_posts(game: Game, character: Character, posts: Sequence[tuple[Row, Post]]) -> None:
    for row, post in posts:
        if row.status != "sent":
            await game.run(outbox.SAVE, post=row.id, status="dropped")
        # A post that is on its way may arrive all the same.
        if post.kind == "mishap" and (
            row.status == "sent" or (row.status == "due" and row.attempts and not row.problem)
        ):
            game.post(post.model_copy(update={"kind": "correction", "detail": ""}), character)
