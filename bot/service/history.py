"""Reading the journal, and the list of projects."""

from dataclasses import dataclass
from typing import Literal

from bot.service import cards, find
from bot.service.call import Call
from bot.service.case import Case
from bot.service.records import Entry, Phase
from bot.store import journal
from bot.store.link import Row
from rules.core import Audience, Event

type Scope = Literal["project", "character", "campaign"]

LOG_PAGE = 12
LIST_PAGE = 15


@dataclass(frozen=True)
class Line:
    """One entry, as its reader may see it."""

    id: int
    at: int
    actor: int | None
    as_gm: bool
    action: str
    spell: str
    undone: bool
    days: int
    gold: int
    events: list[Event]


@dataclass(frozen=True)
class Log:
    ids: tuple[int, Scope, int]
    title: str
    lines: list[Line]  # newest first, with one more than a page if there are older ones
    first_page: bool


@dataclass(frozen=True)
class Summary:
    id: int
    name: str
    character: str
    phase: Phase
    waiting: str | None
    since: int
    days: int


@dataclass(frozen=True)
class Projects:
    campaign: int
    page: int
    more: bool
    projects: list[Summary]


async def log(call: Call, scope: Scope, ref: find.Ref, start: int = 0) -> Log:
    async with call.read(gm=scope == "campaign") as game:
        page = {"start": start or journal.NEWEST, "size": LOG_PAGE + 1}
        if scope == "project":
            case = await find.project(game, ref, anyones=True, past=True)
            number, who, title = case.work.id, case.character.name, f"{case.work.name}, by {case.character.name}"
            reader = game.reader(case.character)
            rows = await game.rows(journal.PROJECT_PAGE, project=number, reader=int(reader), **page)
        elif scope == "character":
            character = await find.character(game, ref)
            number, who, title, reader = character.id, character.name, character.name, game.reader(character)
            rows = await game.rows(journal.CHARACTER_PAGE, character=number, reader=int(reader), **page)
            # Days that have accrued are stored with the next action, but the ledger must add up now.
            rows = rows if start else [*game.unwritten(), *rows]
        else:
            number, who, title, reader = 0, "", game.campaign.name, Audience.GM
            rows = await game.rows(journal.CAMPAIGN_PAGE, reader=int(reader), **page)
        return Log((game.campaign.id, scope, number), title, [line(row, reader, who) for row in rows], not start)


def sums(days: int, gold: int) -> list[str]:
    """A change to the balances in words: "+1 day", "-50 gp"."""
    amounts = ((days, "day" if abs(days) == 1 else "days"), (gold, "gp"))
    return [f"{amount:+,} {unit}" for amount, unit in amounts if amount]


def line(row: Row, reader: Audience, who: str) -> Line:
    entry = Entry.model_validate_json(row.doc)
    events = cards.visible(entry.events, reader, who, entry.spell)
    days, gold = (row.days, row.gold) if reader > Audience.TABLE else (0, 0)
    return Line(
        row.id, entry.at, row.actor_id, entry.as_gm, entry.action, entry.spell, row.undo == "done", days, gold, events
    )


async def projects(call: Call, page: int) -> Projects:
    async with call.read() as game:
        cases = await find.projects_page(game, page * LIST_PAGE, LIST_PAGE + 1)
        return Projects(game.campaign.id, page, len(cases) > LIST_PAGE, [summary(case) for case in cases[:LIST_PAGE]])


def summary(case: Case) -> Summary:
    work = case.work
    return Summary(work.id, work.name, case.character.name, work.phase, work.waiting, work.since, work.days)
