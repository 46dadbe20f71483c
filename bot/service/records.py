"""What is stored. Replace a field's value and never alter it in place: the journal compares old with new."""

from enum import StrEnum
from typing import Annotated, Any, ClassVar, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from bot.service import limits
from bot.service.settings import Rolls, Settings
from rules.core import NAME_LENGTH, Event, Modifier, Spell, key

FORMAT: Final = 1
SPELL_LIST = 0  # the campaign's list is stored as this character's spellbook
WEEK = 7 * 24 * 3600

type Values = dict[str, Any]
type Id = Annotated[int, Field(ge=0, lt=2**63)]
type Amount = Annotated[int, Field(gt=-(2**53), lt=2**53)]
type Moment = Annotated[int, Field(ge=0, lt=2**37)]  # seconds since 1970
type Name = Annotated[str, Field(min_length=1, max_length=NAME_LENGTH, pattern=r"^[^\x00\n]+$")]
type Effect = Annotated[str, Field(max_length=limits.EFFECT_LENGTH)]


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Campaign(Stored):
    id: int = Field(default=0, exclude=True)
    name: Name
    systems: tuple[str, ...] = Field(min_length=1)
    settings: Settings = Settings()
    founder: Id | None = None  # is told what waits, until there is a GM role
    gm_role: Id | None = None
    gm_channel: Id | None = None
    mishap_channel: Id | None = None
    house_rules: dict[str, Values] = {}
    tables: dict[str, dict[str, Annotated[tuple[str, ...], Field(min_length=1, max_length=limits.TABLE_LINES)]]] = {}
    lore: dict[str, dict[str, int]] = {}
    clock: float = Field(default=0, ge=0, lt=1e9)  # the days that had accrued to everyone by `clock_at`
    clock_at: Moment = 0
    last_id: Amount = 0

    def columns(self) -> Values:
        return {"founder_id": self.founder, "doc": self.model_dump_json()}

    def accrued(self, now: int) -> float:
        running = self.settings.time == "accruing" and not self.settings.accrual_paused
        return self.clock + running * max(0, now - self.clock_at) * self.settings.days_a_week / WEEK

    def whole_days(self, now: int) -> int:
        return int(self.accrued(now) + 1e-9)


class Record(Stored):
    """A character or a project. Undo restores its `undoable` fields."""

    undoable: ClassVar[tuple[str, ...]]

    id: Id
    revision: Amount = 0  # buttons carry it, so that a stale one moves nothing
    name: Name
    waiting: Literal["gm", "player"] | None = None
    since: Moment = 0  # when that wait began, or else the last action
    nudged: Moment = 0

    def columns(self) -> Values:
        return {"key": key(self.name)}


class Request(Stored):
    """Something that waits for a GM's yes or no."""

    id: Id
    kind: Literal["days", "sheet", "spell", "helper"]
    text: str
    at: Moment
    system: str = ""
    values: Values = {}
    project: Id | None = None
    helper: Id | None = None


class Character(Record):
    undoable = ("name", "retired", "sheets", "vetted", "requests")

    owner: Id | None = None
    channel: Id = 0  # where its player last acted, and so will be told things
    chosen: Moment = 0  # of a player's characters, the one chosen last is the default
    retired: bool = False
    sheets: dict[str, Values] = {}
    vetted: tuple[str, ...] = ()  # systems whose sheet a GM has relied on
    requests: tuple[Request, ...] = ()
    days: Amount = 0
    gold: Amount = 0
    accrued: Amount = 0  # the campaign's clock when days were last added

    def vet(self, system: str) -> None:
        self.vetted += (system,) * (system not in self.vetted)

    def vetted_sheet(self, system: str) -> Values:
        """Nothing, unless a GM watches over that sheet."""
        return self.sheets.get(system, {}) if system in self.vetted else {}

    def columns(self) -> Values:
        marked = not self.retired and any(sheet.get("marks") for sheet in self.sheets.values())
        return super().columns() | {"owner_id": self.owner, "queued": bool(self.waiting or marked)}


class Phase(StrEnum):
    DRAFT = "draft"
    PROPOSED = "proposed"
    REVISED = "revised"
    ACTIVE = "active"
    PAUSED = "paused"
    SUCCESS = "success"
    FAILURE = "failure"
    ABANDONED = "abandoned"
    HANDED_OVER = "handed_over"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


UNDER_TALKS = (Phase.DRAFT, Phase.PROPOSED, Phase.REVISED)
RUNNING = (Phase.ACTIVE, Phase.PAUSED)
OPEN = (*UNDER_TALKS, *RUNNING)


class Helping(Stored):
    character: Id
    values: Values


class Project(Record):
    undoable = (
        "name", "effect", "phase", "spec", "state", "rules", "helpers", "modifiers", "rolls", "days", "gold",
        "note", "altered", "allowance", "waived",
    )  # fmt: skip

    character: Id
    system: str
    effect: Effect = ""
    parent: str = ""
    phase: Phase = Phase.DRAFT
    spec: Values
    state: Values | None = None
    rules: Values | None = None  # the house rules, fixed on approval
    helpers: tuple[Helping, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    rolls: Literal["campaign"] | Rolls = "campaign"
    days: Amount = 0
    gold: Amount = 0
    note: str = ""  # a GM's word on the proposal
    altered: bool = False  # a GM has changed what the player proposed, so the player must accept it
    allowance: Amount = 0  # the days offered with a revision
    waived: tuple[str, ...] = ()  # the objections that a GM overrode

    @property
    def started(self) -> bool:
        return self.phase not in (*UNDER_TALKS, Phase.REJECTED, Phase.WITHDRAWN)

    def columns(self) -> Values:
        own = {"character_id": self.character, "open": self.phase in OPEN, "started": self.started}
        return super().columns() | own | {"rolls": self.rolls, "waits": bool(self.waiting), "since": self.since}


class Known(Spell):
    """A spell in a spellbook or on the campaign's list."""

    name: Name
    effect: Effect = ""
    system: str
    origin: str = ""
    parent: str = ""
    days: Amount = 0
    gold: Amount = 0

    def columns(self) -> Values:
        return {"system": self.system, "key": key(self.name), "doc": self.model_dump_json()}


class Change(Stored):
    """The fields of a record that an action changed."""

    before: Values
    after: Values


class Entry(Stored):
    """One action in the journal. State is never rebuilt from these, so a rule fix rewrites no history."""

    format: Literal[1]
    at: Moment
    action: str
    spell: str = ""
    as_gm: bool = False
    inputs: Values = {}
    events: tuple[Event, ...] = ()
    character: Change | None = None
    project: Change | None = None
    learned: tuple[Known, ...] = ()
    forgot: tuple[Known, ...] = ()
    handed: Id | None = None  # the draft that a handover gave to another character


class Post(Stored):
    """A message for the outbox. Its channel is looked up as it is sent, so mending a setting mends it."""

    kind: Literal["mishap", "correction", "player", "gm", "secret"]
    channel: Id  # used unless the campaign has a channel for this kind
    text: str
    title: str = ""
    about: str = ""  # whose mishap it is, unless that is private
    detail: str = ""  # of a GM's notice, shown only in the GM channel
    project: Id | None = None
    opens: tuple[Literal["project", "character", "queue"], Id] | None = None
    private: bool = False
    withheld: tuple[Event, ...] = ()  # a held mishap with its dice and notes, for the log once it is released
