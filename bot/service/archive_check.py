"""Checking that an archive hangs together, before any of it is stored."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from bot.service import limits
from bot.service.archive_format import Archive, JournalRow
from bot.service.records import (
    SPELL_LIST,
    Campaign,
    Change,
    Character,
    Known,
    Project,
    Record,
    Request,
    Values,
)
from rules.core import AnySystem, BadInput, key

type Systems = Mapping[str, AnySystem]


def check(archive: Archive, systems: Systems) -> None:
    campaign = archive.campaign
    characters = {one.id: one for one in archive.characters}
    projects = {one.id: one for one in archive.projects}
    records: list[Record] = [*archive.characters, *archive.projects]
    _unique("record number", [SPELL_LIST, *(one.id for one in records)])
    _unique("character name", (key(one.name) for one in archive.characters))
    _unique("spell", ((row.character_id, row.doc.system, key(row.doc.name)) for row in archive.spells))
    _unique("journal entry", ((row.interaction_id, row.part) for row in archive.journal))
    highest = max((one.id for one in records), default=0)
    require(highest <= campaign.last_id < 2**40, "the campaign's last_id does not fit its records")
    require(campaign.gm_role != archive.guild, "its GM role is the one that everyone has")
    listed = Counter(row.doc.system for row in archive.spells if row.character_id == SPELL_LIST)
    require(max(listed.values(), default=0) <= limits.SPELLS, "its spell list is too long")
    checker = _Checker(systems, characters, projects)
    checker.campaign(campaign)
    for record in records:
        checker.record(record)
    for spell in archive.spells:
        require(spell.character_id in characters or spell.character_id == SPELL_LIST, "a spell has no owner")
        checker.spell(spell.doc)
    days, gold = Counter[int | None](), Counter[int | None]()
    for row in archive.journal:
        checker.entry(row)
        days[row.character_id] += row.days
        gold[row.character_id] += row.gold
    for one in archive.characters:
        require((one.days, one.gold) == (days[one.id], gold[one.id]), f"the ledger of {one.name} does not add up")
    for post in archive.posts:
        about = post.doc.project
        require(post.character_id in characters and (not about or about in projects), "a post has no subject")


@dataclass(frozen=True)
class _Checker:
    systems: Systems
    characters: dict[int, Character]
    projects: dict[int, Project]

    def system(self, name: str) -> AnySystem:
        require(name in self.systems, f"it uses the system {name[:40]}, which this bot does not have")
        return self.systems[name]

    def campaign(self, campaign: Campaign) -> None:
        for name in (*campaign.systems, *campaign.house_rules):
            self.system(name).rules.model_validate(campaign.house_rules.get(name, {}))
        for name, tables in campaign.tables.items():
            require(set(tables) <= set(self.system(name).tables), "it has a mishap table that its system lacks")
            longest = max((len(line) for lines in tables.values() for line in lines), default=0)
            require(longest <= limits.TABLE_LINE_LENGTH, "a mishap table's line is too long")
        require(all(len(lore) <= limits.LORE for lore in campaign.lore.values()), "it keeps too much lore")

    def spell(self, spell: Known) -> None:
        self.system(spell.system).spec.model_validate(spell.values)

    def record(self, record: Record) -> None:
        if isinstance(record, Character):
            for name, sheet in record.sheets.items():
                self.system(name).sheet.model_validate(sheet)
            require(len(record.requests) <= limits.REQUESTS_EACH, f"{record.name} has too many requests")
            for request in record.requests:
                self.request(record, request)
        elif isinstance(record, Project):
            system, owner = self.system(record.system), self.characters.get(record.character)
            require(
                bool(owner and record.system in owner.sheets), f"{record.name} has no character with a sheet for it"
            )
            for part in ("spec", "state", "rules"):
                getattr(system, part).model_validate(getattr(record, part) or {})
            require(len(record.modifiers) <= limits.MODIFIERS, f"{record.name} has too many modifiers")
            require(len(record.helpers) <= system.most_helpers, f"{record.name} has too many helpers")
            for helping in record.helpers:
                self.helper(system, helping.character, helping.values)

    def helper(self, system: AnySystem, character: int | None, values: Values) -> None:
        require(bool(system.helper) and character in self.characters, "a helper is missing")
        assert system.helper
        system.helper.model_validate(values)

    def request(self, character: Character, request: Request) -> None:
        if request.kind == "spell":
            self.spell(Known.model_validate(request.values))
        elif request.kind == "helper":
            require(request.project in self.projects, "a request names a missing project")
            self.helper(self.system(request.system), request.helper, request.values)
        elif request.kind == "sheet":
            require(request.system in character.sheets, "a request names a missing sheet")

    def entry(self, row: JournalRow) -> None:
        """Undo will trust an entry, so what it would restore must be sound too."""
        known = row.character_id is None or row.character_id in self.characters
        require(known and (row.project_id is None or row.project_id in self.projects), "an entry has no subject")
        require(row.doc.handed is None or row.doc.handed in self.projects, "an entry names a missing project")
        for spell in row.doc.forgot:
            self.spell(spell)
        if row.undo == "open":
            self.change(self.characters.get(row.character_id or 0), row.doc.character)
            self.change(self.projects.get(row.project_id or 0), row.doc.project)

    def change(self, record: Record | None, change: Change | None) -> None:
        if change:
            require(bool(record and set(change.before) <= set(record.undoable)), "an entry changes what it cannot")
            assert record
            self.record(type(record).model_validate(record.model_dump() | change.before))


def _unique(what: str, items: Iterable[object]) -> None:
    repeated = [item for item, times in Counter(items).items() if times > 1]
    require(not repeated, f"a {what} appears twice ({str(repeated[:1])[1:-1][:80]})")


def require(holds: bool, problem: str) -> None:
    if not holds:
        raise refusal(problem)


def first_problem(error: ValidationError) -> str:
    problem = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, problem['loc']))[:100]}: {problem['msg']}".removeprefix(": ")


def refusal(problem: str) -> BadInput:
    return BadInput(
        f"That file cannot be imported: {problem}. Nothing was changed. Use a file from /gm export as it came."
    )
