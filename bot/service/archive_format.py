"""What an export holds."""

from typing import Literal

from pydantic import Field

from bot.service import limits
from bot.service.records import (
    Amount,
    Campaign,
    Character,
    Entry,
    Id,
    Known,
    Moment,
    Post,
    Project,
    Stored,
)
from rules.core import Audience


class SpellRow(Stored):
    character_id: Id
    doc: Known


class JournalRow(Stored):
    interaction_id: Id
    part: int = Field(ge=0, lt=2**31)
    character_id: Id | None
    project_id: Id | None
    actor_id: Id | None
    audience: Audience
    undo: Literal["open", "done", "never"]
    days: Amount
    gold: Amount
    doc: Entry


class PostRow(Stored):
    interaction_id: Id
    character_id: Id
    user_id: Id | None
    status: Literal["held", "due", "sent", "parked", "dropped"]
    attempts: int = Field(ge=0, le=1000)
    due_at: Moment
    problem: str = Field(pattern=r"^[^\x00]*$")
    doc: Post


class Archive(Stored):
    spellwright: Literal[1]
    guild: Id
    campaign: Campaign
    characters: list[Character] = Field(max_length=limits.CHARACTERS, fail_fast=True)
    projects: list[Project] = Field(fail_fast=True)
    spells: list[SpellRow] = Field(fail_fast=True)
    journal: list[JournalRow] = Field(fail_fast=True)
    posts: list[PostRow] = Field(fail_fast=True)


JOURNAL_COLUMNS, POST_COLUMNS = ([name for name in row.model_fields if name != "doc"] for row in (JournalRow, PostRow))
