"""The export file: writing it, and checking every part of one before anything is stored. Runs in a worker."""

import gzip
import io
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import Field, ValidationError
from pydantic_core import from_json
from pydantic_core import to_json as json_bytes

from bot.service import limits
from bot.service.game import Caller
from bot.service.records import (
    FORMAT,
    SPELL_LIST,
    Amount,
    Campaign,
    Change,
    Character,
    Entry,
    Id,
    Known,
    Moment,
    Post,
    Project,
    Record,
    Request,
    Stored,
    Values,
)
from rules.core import AnySystem, Audience, BadInput, key

COMPRESS_OVER = 2**20
JOURNAL_COLUMNS = (
    "interaction_id",
    "part",
    "character_id",
    "project_id",
    "actor_id",
    "audience",
    "undo",
    "days",
    "gold",
)
POST_COLUMNS = ("interaction_id", "character_id", "user_id", "status", "attempts", "due_at", "problem")

_NOT_OURS = "it was not made by /gm export"

type Systems = Mapping[str, AnySystem]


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


@dataclass(frozen=True)
class Unpacked:
    """A checked archive as rows for each table, less the campaign's number."""

    campaign: str
    tables: dict[str, list[Values]]


def pack(guild: int, campaign: str, tables: Mapping[str, list[Values]]) -> tuple[str, bytes]:
    """The file's ending and its bytes. Each row's `doc` is JSON text."""
    archive = {"spellwright": FORMAT, "guild": guild, "campaign": json.loads(campaign)}
    for name, rows in tables.items():
        archive[name] = [
            row | {"doc": json.loads(row["doc"])} if len(row) > 1 else json.loads(row["doc"]) for row in rows
        ]
    return to_file(archive)


def to_file(value: Any) -> tuple[str, bytes]:
    content = json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
    return ("json.gz", gzip.compress(content, 6, mtime=0)) if len(content) > COMPRESS_OVER else ("json", content)


def unpack(content: bytes, systems: Systems, caller: Caller) -> Unpacked:
    archive = _parse(content)
    try:
        _check(archive, systems)
    except ValidationError as error:
        raise _refusal(f"{error.title} values: {_first(error)}") from None
    if archive.guild != caller.guild:
        _move(archive, caller)
    tables = {
        "characters": [{"id": one.id, **one.columns(), "doc": one.model_dump_json()} for one in archive.characters],
        "projects": [{"id": one.id, **one.columns(), "doc": one.model_dump_json()} for one in archive.projects],
        "spells": [{"character_id": row.character_id, **row.doc.columns()} for row in archive.spells],
        "journal": [
            row.model_dump(mode="json", exclude={"doc"}) | {"doc": row.doc.model_dump_json(exclude_defaults=True)}
            for row in archive.journal
        ],
        # The original may still deliver what was due, so the copy waits for a GM's word.
        "outbox": [
            dict(row) | {"guild_id": caller.guild, "doc": row.doc.model_dump_json()} | _PARKED.get(row.status, {})
            for row in archive.posts
        ],
    }
    return Unpacked(archive.campaign.model_dump_json(), tables)


_PARKED = {"due": {"status": "parked", "problem": "It was still unsent when the campaign was exported."}}


def _move(archive: Archive, caller: Caller) -> None:
    """Another server's roles and channels mean nothing here. A file can lie about its server, so posting checks too."""
    campaign = archive.campaign
    campaign.gm_role = campaign.gm_channel = campaign.mishap_channel = None
    campaign.founder = caller.user
    for row in archive.posts:
        row.doc.channel = row.doc.channel and caller.channel
    for character in archive.characters:
        character.channel = 0


def _parse(content: bytes) -> Archive:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(limits.IMPORT_BYTES + 1)
        except OSError, EOFError, zlib.error:
            raise _refusal("it is a damaged gzip file") from None
    if len(content) > limits.IMPORT_BYTES:
        raise _refusal(f"it holds more than {limits.IMPORT_BYTES // 2**20} MB")
    # These come before parsing, which is what takes time and memory.
    if not (stamp := re.search(rb'"spellwright"\s*:\s*([1-9][0-9]{0,8})', content)):
        raise _refusal(_NOT_OURS)
    if int(stamp[1]) > FORMAT:
        raise _refusal(f"it is in format {int(stamp[1])}, from a newer Spellwright. Upgrade the bot")
    if _values(content) > limits.IMPORT_VALUES:
        raise _refusal(f"it holds more than {limits.IMPORT_VALUES:,} values")
    try:
        # The parser stops by itself at 200 levels of nesting.
        plain = from_json(content.removeprefix(b"\xef\xbb\xbf"), allow_inf_nan=False)
    except ValueError as error:
        raise _refusal(f"it is not sound JSON ({error})") from None
    # Validation reports every wrong value in a row, and millions of reports would take gigabytes.
    _require(isinstance(plain, dict) and plain.keys() == Archive.model_fields.keys(), _NOT_OURS)
    for part in plain.values():
        for row in part if isinstance(part, list) else [part]:
            _require(isinstance(row, dict) or row is part, _NOT_OURS)
            _require(_values(json_bytes(row)) <= limits.IMPORT_ROW_VALUES, "one of its records holds too many values")
    try:
        return Archive.model_validate(plain)
    except ValidationError as error:
        raise _refusal(_first(error)) from None


def _values(content: bytes) -> int:
    return sum(map(content.count, b",[{"))


def _check(archive: Archive, systems: Systems) -> None:
    campaign = archive.campaign
    characters = {one.id: one for one in archive.characters}
    projects = {one.id: one for one in archive.projects}
    records: list[Record] = [*archive.characters, *archive.projects]
    _unique("record number", [SPELL_LIST, *(one.id for one in records)])
    _unique("character name", (key(one.name) for one in archive.characters))
    _unique("spell", ((row.character_id, row.doc.system, key(row.doc.name)) for row in archive.spells))
    _unique("journal entry", ((row.interaction_id, row.part) for row in archive.journal))
    highest = max((one.id for one in records), default=0)
    _require(highest <= campaign.last_id < 2**40, "the campaign's last_id does not fit its records")
    _require(campaign.gm_role != archive.guild, "its GM role is the one that everyone has")
    listed = Counter(row.doc.system for row in archive.spells if row.character_id == SPELL_LIST)
    _require(max(listed.values(), default=0) <= limits.SPELLS, "its spell list is too long")
    checker = _Checker(systems, characters, projects)
    checker.campaign(campaign)
    for record in records:
        checker.record(record)
    for spell in archive.spells:
        _require(spell.character_id in characters or spell.character_id == SPELL_LIST, "a spell has no owner")
        checker.spell(spell.doc)
    days, gold = Counter[int | None](), Counter[int | None]()
    for row in archive.journal:
        checker.entry(row)
        days[row.character_id] += row.days
        gold[row.character_id] += row.gold
    for one in archive.characters:
        _require((one.days, one.gold) == (days[one.id], gold[one.id]), f"the ledger of {one.name} does not add up")
    for post in archive.posts:
        about = post.doc.project
        _require(post.character_id in characters and (not about or about in projects), "a post has no subject")


@dataclass(frozen=True)
class _Checker:
    systems: Systems
    characters: dict[int, Character]
    projects: dict[int, Project]

    def system(self, name: str) -> AnySystem:
        _require(name in self.systems, f"it uses the system {name[:40]}, which this bot does not have")
        return self.systems[name]

    def campaign(self, campaign: Campaign) -> None:
        for name in (*campaign.systems, *campaign.house_rules):
            self.system(name).rules.model_validate(campaign.house_rules.get(name, {}))
        for name, tables in campaign.tables.items():
            _require(set(tables) <= set(self.system(name).tables), "it has a mishap table that its system lacks")
            longest = max((len(line) for lines in tables.values() for line in lines), default=0)
            _require(longest <= limits.TABLE_LINE_LENGTH, "a mishap table's line is too long")
        _require(all(len(lore) <= limits.LORE for lore in campaign.lore.values()), "it keeps too much lore")

    def spell(self, spell: Known) -> None:
        self.system(spell.system).spec.model_validate(spell.values)

    def record(self, record: Record) -> None:
        if isinstance(record, Character):
            for name, sheet in record.sheets.items():
                self.system(name).sheet.model_validate(sheet)
            _require(len(record.requests) <= limits.REQUESTS_EACH, f"{record.name} has too many requests")
            for request in record.requests:
                self.request(record, request)
        elif isinstance(record, Project):
            system, owner = self.system(record.system), self.characters.get(record.character)
            _require(
                bool(owner and record.system in owner.sheets), f"{record.name} has no character with a sheet for it"
            )
            for part in ("spec", "state", "rules"):
                getattr(system, part).model_validate(getattr(record, part) or {})
            _require(len(record.modifiers) <= limits.MODIFIERS, f"{record.name} has too many modifiers")
            _require(len(record.helpers) <= system.most_helpers, f"{record.name} has too many helpers")
            for helping in record.helpers:
                self.helper(system, helping.character, helping.values)

    def helper(self, system: AnySystem, character: int | None, values: Values) -> None:
        _require(bool(system.helper) and character in self.characters, "a helper is missing")
        assert system.helper
        system.helper.model_validate(values)

    def request(self, character: Character, request: Request) -> None:
        if request.kind == "spell":
            self.spell(Known.model_validate(request.values))
        elif request.kind == "helper":
            _require(request.project in self.projects, "a request names a missing project")
            self.helper(self.system(request.system), request.helper, request.values)
        elif request.kind == "sheet":
            _require(request.system in character.sheets, "a request names a missing sheet")

    def entry(self, row: JournalRow) -> None:
        """Undo will trust an entry, so what it would restore must be sound too."""
        known = row.character_id is None or row.character_id in self.characters
        _require(known and (row.project_id is None or row.project_id in self.projects), "an entry has no subject")
        _require(row.doc.handed is None or row.doc.handed in self.projects, "an entry names a missing project")
        for spell in row.doc.forgot:
            self.spell(spell)
        if row.undo == "open":
            self.change(self.characters.get(row.character_id or 0), row.doc.character)
            self.change(self.projects.get(row.project_id or 0), row.doc.project)

    def change(self, record: Record | None, change: Change | None) -> None:
        if change:
            _require(bool(record and set(change.before) <= set(record.undoable)), "an entry changes what it cannot")
            assert record
            self.record(type(record).model_validate(record.model_dump() | change.before))


def _unique(what: str, items: Iterable[object]) -> None:
    repeated = [item for item, times in Counter(items).items() if times > 1]
    _require(not repeated, f"a {what} appears twice ({str(repeated[:1])[1:-1][:80]})")


def _require(holds: bool, problem: str) -> None:
    if not holds:
        raise _refusal(problem)


def _first(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, problem['loc']))[:100]}: {problem['msg']}".removeprefix(": ")


def _refusal(problem: str) -> BadInput:
    return BadInput(
        f"That file cannot be imported: {problem}. Nothing was changed. Use a file from /gm export as it came."
    )
