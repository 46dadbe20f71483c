"""Running a move, and carrying out what it reports."""

from collections.abc import Callable, Sequence

from bot.service import audiences, books, find, limits, notices
from bot.service.case import Case
from bot.service.game import note
from bot.service.notices import fill
from bot.service.records import Known, Phase, Project, Values
from rules.core import AnyTurn, BadInput, Event, Kind, Outcome, Refusal, ShortOfDays, Turn

_MOST_AUTOMATIC_MOVES = 200


class OutOfDays(Refusal):
    def __init__(self, short: ShortOfDays, case: Case) -> None:
        accruing = case.game.settings.time == "accruing"
        super().__init__(f"{short} {'Wait for more to accrue, or ask' if accruing else 'Ask'} a GM for more.")
        self.ids = (case.game.campaign.id, case.character.id, short.needed)


async def take(
    case: Case,
    action: str,
    act: Callable[[AnyTurn], None],
    *,
    events: Sequence[Event] = (),
    dice: Sequence[int] = (),
    inputs: Values | None = None,
    quietly: bool = False,
) -> list[Event]:
    """Run `act` and any automatic moves after it, and journal each. `events` open the first entry."""
    happened = await _one(case, action, act, events, dice, inputs or {}, quietly)
    if any(move.kind is Kind.AUTO for move in case.system.moves):
        for _ in range(_MOST_AUTOMATIC_MOVES):
            due = [move for move in case.moves() + case.moves(on_sheet=True) if move.kind is Kind.AUTO]
            if not due:
                break
            happened += await _one(case, due[0].label, due[0], (), (), {}, quietly)
        else:
            raise RuntimeError(f"{case.system.key} has an automatic move that never closes")
    return happened


async def _one(
    case: Case,
    action: str,
    act: Callable[[AnyTurn], None],
    opening: Sequence[Event],
    dice: Sequence[int],
    inputs: Values,
    quietly: bool,
) -> list[Event]:
    game, character, project = case.game, case.character, case.project
    turn = Turn(case.view(), game.dice, dice, by_gm=game.rules_over(character))
    try:
        act(turn)
    except ShortOfDays as short:
        raise OutOfDays(short, case) from None
    if turn.typed:
        raise BadInput("This step has no check of yours for those dice. Nothing was rolled: try again without them.")
    case.set_sheet(turn.sheet)
    character.days = character.days if turn.days_in_hand is None else turn.days_in_hand
    character.gold = character.gold if turn.purse is None else turn.purse
    if project:
        project.state = turn.state.dump()
        project.days += sum(event.amount for event in turn.events if event.kind == "time")
        project.gold += sum(event.amount for event in turn.events if event.kind == "cost")
        project.phase = Phase(turn.outcome) if turn.outcome else project.phase
    case.view()  # what cannot be read back must never be stored
    more = await _carry_out(case, turn.events)
    events = [*opening, *audiences.address(case, turn.events)]
    notices.update_waiting(case)
    game.record(action, events, character, project, inputs=inputs, quietly=quietly, **more)
    return events


async def _carry_out(case: Case, events: list[Event]) -> Values:
    """Apply the events that reach beyond the sheet and the project. Returns what undo needs to know."""
    game, system, learned, more = case.game, case.system.key, [], {}
    for event in events:
        if event.kind == "learn":
            learned.append(Known(**event.data, system=system))
        elif event.kind == "outcome" and event.title == Outcome.SUCCESS:
            work = case.work
            kept = work.model_dump(include={"name", "effect", "system", "parent", "days", "gold"})
            origin = fill(event.data["origin"], case.character.name, work.name)
            learned.append(Known(**kept, values=work.spec | event.data["values"], origin=origin))
        elif event.kind == "handover":
            more["handed"] = await _hand_over(case, event.title)
        elif event.kind == "lore":
            lore = list((game.campaign.lore.get(system, {}) | {event.title: event.amount}).items())
            game.campaign.lore = game.campaign.lore | {system: dict(lore[-limits.LORE :])}
    return more | (await books.learn(game, case.character, learned) if learned else {})


async def _hand_over(case: Case, name: str) -> int:
    game, work = case.game, case.work
    heir = await find.character(game, name, anyones=True)
    if heir is case.character or heir.retired or work.system not in heir.sheets:
        raise Refusal(f"{heir.name} cannot take this on. Name another character with a {case.system.title} sheet.")
    await require_room(Case(game, heir, case.system))
    kept = work.model_dump(include={"name", "effect", "system", "parent", "spec", "state", "rolls", "modifiers"})
    draft = game.add(Project(id=game.new_id(), character=heir.id, since=game.caller.now, **kept))
    game.record("Received a design", [note(f"{case.character.name} handed it over.")], heir, draft, undo="never")
    notices.tell_player(game, heir, "Someone has handed you their work.", draft)
    return draft.id


async def require_room(case: Case) -> None:
    if len(await find.open_projects(case.game, case.character)) >= limits.OPEN_PROJECTS_EACH:
        raise Refusal(
            f"{case.character.name} has {limits.OPEN_PROJECTS_EACH} open projects and drafts, the most allowed. "
            "Finish or abandon one first."
        )


async def require_free(case: Case) -> None:
    """Refuse to start or resume work that would clash with the character's other projects."""
    if clashes := await find.clashes(case):
        raise Refusal(clashes[0])
