"""What a project's card may say. Secrets are filtered here, by where the card is going."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from math import ceil
from typing import Literal

from bot.service import find, forms, limits, odds
from bot.service.call import Call
from bot.service.case import Case
from bot.service.notices import fill
from bot.service.records import OPEN, RUNNING, UNDER_TALKS, Entry, Phase
from bot.service.settings import Rolls
from bot.store import journal
from rules.core import AnySystem, AnyView, Audience, Event, Facts, Input, Inputs, Kind, Move, Status, key
from rules.core import field as asks
from rules.odds.result import Odds

type Part = Literal["spec", "state", "terms"]


class Terms(Inputs):
    """What a GM may set on any project, whatever its system."""

    rolls: Literal["campaign", "open", "private", "blind"] = asks(
        "campaign", "Rolls", "As the campaign has them, or different for this project", gm=True
    )
    days: int = asks(0, "Days so far", "The tally only; /gm grant moves balances", low=0, high=10**9, gm=True)
    gold: int = asks(0, "Gold so far", low=0, high=10**12, unit="gp", gm=True)


@dataclass
class Card:
    ids: tuple[int, int, int]  # campaign, project, revision
    reader: Audience
    public: bool
    may_act: bool
    system: AnySystem
    name: str
    effect: str
    parent: str
    character: str
    character_id: int
    phase: Phase
    waiting: str | None
    rolls: Rolls
    days: int
    gold: int
    days_in_hand: int | None
    purse: int | None
    note: str = ""
    altered: bool = False
    notice: str = ""
    events: list[Event] = field(default_factory=list)
    status: Status | None = None
    moves: list[Move] = field(default_factory=list)
    may_pause: bool = False
    facts: Facts = field(default_factory=list)
    sheet: Facts = field(default_factory=list)
    helpers: list[tuple[int, str]] = field(default_factory=list)
    modifiers: list[str] = field(default_factory=list)
    objections: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    pages: list[tuple[Part, str, list[Input]]] = field(default_factory=list)
    gm_values: list[str] = field(default_factory=list)  # what the system asks a GM for on review
    revisions: list[str] = field(default_factory=list)
    grants_days: bool = False
    odds: tuple[Odds, ...] = ()
    neutral: bool = False
    allowance: int = 0
    _to_quote: tuple[AnyView, AnyView] | None = None

    async def quoted(self) -> Card:
        """Add the odds, where the card shows them. Call it after the transaction, which must stay short."""
        if self._to_quote:
            seen, concealed = self._to_quote
            quotes = await odds.quote(self.system, seen)
            only_a_ruling_left = self.status and self.waiting == "gm" and all(one.days == 0 for one in quotes)
            self.odds = () if only_a_ruling_left else quotes
            if self.phase in (Phase.DRAFT, Phase.PROPOSED) and self.grants_days:
                # The player sees what is granted, so it must not be worked out from a secret.
                self.allowance = allowance(await odds.quote(self.system, concealed))
        return self


def allowance(quotes: Sequence[Odds]) -> int:
    """Enough days to end the project 19 times in 20."""
    return min(limits.DAYS, ceil(quotes[0].p95_days or quotes[0].days or 0)) if quotes else 0


async def show(call: Call, ref: find.Ref, *, gm: bool = False) -> Card:
    async with call.read(gm=gm) as game:
        case = await find.project(game, ref, anyones=True, past=True)
        if gm:
            game.require_gm(case.character)
        card = await draw(case)
    return await card.quoted()


async def draw(case: Case, events: Sequence[Event] = (), notice: str = "", *, public: bool = False) -> Card:
    """The card for the table if it is `public` and the project may be, or else for the caller alone."""
    game, character, project, system = case.game, case.character, case.work, case.system
    public = public and case.public
    reader = Audience.TABLE if public else game.reader(character)
    if project.phase in UNDER_TALKS:
        await case.load_spells()
    whole = case.view()
    concealed = whole.concealed()
    view = whole if reader is Audience.GM else concealed
    helpers = [case.helpers[one.character] for one in project.helpers]
    card = Card(
        ids=(game.campaign.id, project.id, project.revision),
        reader=reader,
        public=public,
        may_act=public or reader > Audience.TABLE,
        system=system,
        name=project.name,
        effect=project.effect,
        parent=project.parent,
        character=character.name,
        character_id=character.id,
        phase=project.phase,
        waiting=project.waiting,
        rolls=case.rolls,
        days=project.days,
        gold=project.gold,
        days_in_hand=view.days_in_hand,
        purse=view.purse,
        grants_days=game.settings.time == "granted",
        notice=notice,
        events=visible(events, reader, character.name, project.name),
        helpers=[(one.id, one.name + " (retired)" * one.retired) for one in helpers],
        modifiers=[f"{one.name} {one.value:+}{' (secret)' * one.secret}" for one in view.modifiers],
        neutral=reader is not Audience.GM and odds.may_hold_secrets(system, case.rolls),
    )
    if project.phase in RUNNING:
        card.status = system.status(view)
        card.moves = [move for move in case.moves() if reader is Audience.GM or not move.gm]
        card.may_pause = project.phase is Phase.ACTIVE and system.may_pause(concealed)
    if reader > Audience.TABLE:
        await _add_private(card, case, view)
    tempting = any(move.confirm and move.kind is Kind.STEP for move in card.moves)
    ruling = reader is Audience.GM and any(move.gm and move.kind is Kind.CHOICE for move in card.moves)
    if project.phase in UNDER_TALKS or tempting or ruling:
        card._to_quote = view, concealed
    return card


async def _add_private(card: Card, case: Case, view: AnyView) -> None:
    project, system, gm = case.work, case.system, card.reader is Audience.GM
    card.note, card.altered, card.allowance = project.note, project.altered, project.allowance
    card.facts = forms.shown_values(view.spec, card.reader)
    card.facts += system.describe(view) if project.phase in OPEN else system.spell_facts(view.spec)
    if project.phase in UNDER_TALKS:
        card.objections, card.notices = await objections(case, view), system.notices(view) + await find.clashes(case)
        card.gm_values = [one.label for one in gm_inputs(view)]
        card.revisions = await _revisions(case) if project.phase is Phase.REVISED else []
        card.sheet = forms.shown_values(view.sheet, card.reader)
        card.sheet += [(mark.kind.capitalize(), mark.text) for mark in view.sheet.marks]
    if project.phase in (OPEN if gm else UNDER_TALKS):
        parts: tuple[Part, ...] = ("spec", "state", "terms") if gm else ("spec",)
        card.pages = [(part, title, inputs) for part in parts for title, inputs in pages(case, part, gm=gm).items()]


async def _revisions(case: Case) -> list[str]:
    """What a GM has changed since the player sent the proposal."""
    page = {"reader": int(Audience.PLAYER), "start": journal.NEWEST, "size": 25}
    rows = await case.game.rows(journal.PROJECT_PAGE, project=case.work.id, **page)
    entries = [Entry.model_validate_json(row.doc) for row in rows if row.undo != "done"]
    edits = [one for one in takewhile(lambda one: one.action != "Proposed", entries) if one.action == "Edited"]
    return [event.text for one in reversed(edits) for event in one.events if event.audience <= Audience.PLAYER]


def editable(case: Case, part: Part) -> Inputs:
    if part == "terms":
        return Terms(rolls=case.work.rolls, days=case.work.days, gold=case.work.gold)
    values: Inputs = getattr(case.view(), part)
    return values


def pages(case: Case, part: Part, *, gm: bool) -> dict[str, list[Input]]:
    if part == "state" and case.work.phase not in RUNNING:
        return {}
    title = {"spec": "The spell", "state": "Progress", "terms": "Secrecy and tallies"}[part]
    return forms.pages(
        editable(case, part), title, gm=gm, lead=forms.Wording.inputs().values() if part == "spec" else ()
    )


def gm_inputs(view: AnyView) -> list[Input]:
    """The values that the system asks a GM for on review."""
    return [
        one for part in (view.spec, view.sheet) for one in forms.settable(part, gm=True) if one.gm and one.essential
    ]


async def objections(case: Case, view: AnyView) -> list[str]:
    project, found = case.work, case.system.objections(view)
    if any(key(spell.name) == key(project.name) for spell in case.known):
        found.append(f"{case.character.name} already knows {project.name}. Give a new version its own name.")
    for other in await find.open_projects(case.game, case.character):
        if other is not project and other.phase is not Phase.DRAFT and key(other.name) == key(project.name):
            found.append(f"{case.character.name} already has a project for {project.name}.")
    return found


def visible(events: Sequence[Event], reader: Audience, who: str, spell: str) -> list[Event]:
    """The events that a reader may see, with names filled in."""
    return [
        event.model_copy(update={name: fill(getattr(event, name), who, spell) for name in ("text", "detail")})
        if "{" in event.text or "{" in event.detail
        else event
        for event in events
        if event.audience <= reader
    ]
