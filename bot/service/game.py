"""A campaign, opened in one transaction for one caller: what they may do, and what they changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Literal

from bot.service.records import FORMAT, Campaign, Change, Character, Entry, Post, Project, Record, Values
from bot.store import campaigns, journal, outbox, records
from bot.store.link import Link, Row
from rules.core import AnySystem, Audience, Dice, Event, Refusal


@dataclass(frozen=True)
class Caller:
    guild: int
    user: int
    channel: int
    interaction: int
    now: int
    places: tuple[int, ...] = ()  # the thread, channel and category, nearest first
    roles: frozenset[int] = frozenset()
    manages: bool = False  # has Manage Server
    campaign: int = 0  # named by a button or form; otherwise the place decides


class Forbidden(Refusal):
    """The caller is not allowed."""


class Game:
    def __init__(
        self, link: Link, campaign: Campaign, caller: Caller, systems: Mapping[str, AnySystem], dice: Dice
    ) -> None:
        self.link, self.campaign, self.caller, self.systems, self.dice = link, campaign, caller, systems, dice
        self.settings = campaign.settings
        self.is_gm = caller.manages or campaign.gm_role in caller.roles
        self.posted = False
        self._campaign_as_loaded = dict(campaign.__dict__)
        self._loaded: dict[int, Any] = {}
        self._stored_columns: dict[int, Values] = {}
        self._journalled: dict[int, Values] = {}  # each record's fields as of its last entry
        self._unsaved: dict[int, Record] = {}
        self._entries: list[Values] = []
        self._posts: list[Values] = []

    # Who may do what.

    def rules_over(self, character: Character) -> bool:
        return self.is_gm and not (self.settings.approval == "another_gm" and self.owns(character))

    def owns(self, character: Character) -> bool:
        return character.owner == self.caller.user

    def reader(self, character: Character) -> Audience:
        """What the caller may be shown in private."""
        if self.rules_over(character):
            return Audience.GM
        return Audience.PLAYER if self.owns(character) else Audience.TABLE

    def require_gm(self, character: Character | None = None) -> None:
        if not self.is_gm:
            raise Forbidden("Only a GM can do that: it takes this campaign's GM role, or Manage Server. See /help.")
        if character and not self.rules_over(character):
            raise Forbidden("In this campaign a GM is a mere player on their own characters. Ask another GM.")

    def require_player(self, character: Character) -> None:
        if not (self.owns(character) or self.is_gm):
            raise Forbidden("Only that character's player or a GM can do that. See yours with /research list.")

    # Reading.

    async def rows(self, statement: Any, /, **values: Any) -> Sequence[Any]:
        return await self.link.all(statement, campaign=self.campaign.id, **values)

    async def run(self, statement: Any, /, **values: Any) -> None:
        await self.link.run(statement, campaign=self.campaign.id, **values)

    def load[Kind: Record](self, kind: type[Kind], doc: str) -> Kind:
        """The one copy of a record in this transaction."""
        record = kind.model_validate_json(doc)
        if record.id not in self._loaded:
            self._loaded[record.id] = record
            self._stored_columns[record.id] = record.columns()
            self._journalled[record.id] = dict(record.__dict__)
        found: Kind = self._loaded[record.id]
        return found

    # Writing. Nothing reaches the database until `flush`.

    def new_id(self) -> int:
        self.campaign.last_id += 1
        return self.campaign.last_id

    def add[Kind: Record](self, record: Kind) -> Kind:
        self._loaded[record.id] = self._unsaved[record.id] = record
        self._journalled[record.id] = dict(record.__dict__)
        return record

    def save(self, record: Record, *, quietly: bool = False) -> None:
        """Store a change that needs no entry. Unless it is made `quietly`, older buttons go stale."""
        record.revision += not quietly
        self._unsaved[record.id] = record
        self._journalled[record.id] = dict(record.__dict__)

    def record(
        self,
        action: str,
        events: Sequence[Event],
        character: Character | None = None,
        project: Project | None = None,
        *,
        undo: Literal["open", "never"] = "open",
        quietly: bool = False,
        by_nobody: bool = False,
        **more: Any,
    ) -> None:
        """Journal what has changed in the character and the project since their last entry."""
        row: Values = {"days": 0, "gold": 0}
        if character:
            before = self._journalled[character.id]
            row = {"days": character.days - before["days"], "gold": character.gold - before["gold"]}
            if self.owns(character):
                character.channel = self.caller.channel
        entry = Entry(
            format=FORMAT,
            at=self.caller.now,
            action=action,
            spell=project.name if project else "",
            as_gm=bool(character and not self.owns(character) and self.is_gm and not by_nobody),
            events=tuple(events),
            character=self._change(character, quietly),
            project=self._change(project, quietly),
            **more,
        )
        row |= {
            "campaign_id": self.campaign.id,
            "interaction_id": self.caller.interaction,
            "part": len(self._entries),
            "character_id": character and character.id,
            "project_id": project and project.id,
            "actor_id": None if by_nobody else self.caller.user,
            "audience": int(min((event.audience for event in events), default=Audience.PLAYER)),
            "undo": undo if character else "never",
            "doc": entry.model_dump_json(exclude_defaults=True),
        }
        self._entries.append(row)

    def unwritten(self) -> list[Row]:
        """The entries recorded so far, the last first, as the journal will hold them."""
        return [SimpleNamespace(id=0, **row) for row in reversed(self._entries)]

    def post(self, post: Post, character: Character, *, user: int | None = None, held: bool = False) -> None:
        self._posts.append(post_row(self.campaign.id, self.caller, post, character.id, user, "held" if held else "due"))

    async def flush(self) -> bool:
        """Write it all, and say whether there was anything."""
        campaign, link = self.campaign, self.link
        if changed := campaign.__dict__ != self._campaign_as_loaded:
            await self.run(campaigns.SAVE, guild=self.caller.guild, **campaign.columns())
        for record in self._unsaved.values():
            is_project = isinstance(record, Project)
            columns, doc = record.columns(), record.model_dump_json()
            if record.id in self._stored_columns:
                # Naming an indexed column rewrites its index, even with the same value.
                moved = dict(sorted(columns.items() - self._stored_columns[record.id].items()))
                statement = records.SAVE_PROJECT if is_project else records.SAVE_CHARACTER
                await self.run(statement, record=record.id, doc=doc, **moved)
            else:
                add = records.ADD_PROJECT if is_project else records.ADD_CHARACTER
                await link.run(add, campaign_id=campaign.id, id=record.id, doc=doc, **columns)
        await link.each(journal.ADD, self._entries)
        await link.each(outbox.ADD, self._posts)
        self.posted |= bool(self._posts)
        return bool(changed or self._unsaved or self._entries)

    def _change(self, record: Record | None, quietly: bool) -> Change | None:
        if record is None:
            return None
        old, new = self._journalled[record.id], record.__dict__
        names = [name for name in record.undoable if old[name] != new[name]]
        self.save(record, quietly=quietly)
        return Change(before={n: old[n] for n in names}, after={n: new[n] for n in names}) if names else None


def post_row(campaign: int, caller: Caller, post: Post, character: int | None, user: int | None, status: str) -> Values:
    return {
        "campaign_id": campaign,
        "guild_id": caller.guild,
        "interaction_id": caller.interaction,
        "character_id": character,
        "user_id": user,
        "status": status,
        "attempts": 0,
        "due_at": caller.now,
        "problem": "",
        "doc": post.model_dump_json(),
    }


def note(text: str, audience: Audience = Audience.PLAYER) -> Event:
    return Event(kind="note", audience=audience, text=text)
