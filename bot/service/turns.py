"""Running a move, and carrying out what it reports."""

from collections.abc import Callable, Sequence

from bot.service import books, find, limits, notices
from bot.service.case import Case
from bot.service.game import note
from bot.service.notices import fill
from bot.service.records import Known, Phase, Post, Project, Values
from rules.core import AnyTurn, Audience, BadInput, Event, Kind, Outcome, Refusal, ShortOfDays, Turn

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
    events = [*opening, *(shown for event in turn.events for shown in _address(case, event))]
    _post_hidden_dice(case, events)
    notices.update_waiting(case)
    game.record(action, events, character, project, inputs=inputs, quietly=quietly, **more)
    return events


def _address(case: Case, event: Event) -> list[Event]:
    """Narrow an event's audience to suit the campaign, for good, and announce it if it is a mishap."""
    if event.kind == "lore":
        return []
    audience = max(event.audience, case.audience)
    # A secret modifier shows in a roll's working, so it hides the dice whatever the settings have become.
    if event.kind == "roll" and (
        case.rolls == "blind" or (case.project and any(m.secret for m in case.work.modifiers))
    ):
        audience = Audience.GM
    if event.kind == "mishap" and _announce(case, event):
        teaser = note("Something has gone wrong. A GM will tell the table what.", audience)
        return [teaser, event.model_copy(update={"audience": Audience.GM})]
    return [event if audience is event.audience else event.model_copy(update={"audience": audience})]


def _announce(case: Case, event: Event) -> bool:
    """Queue a mishap's post, and say whether it is held."""
    game, character = case.game, case.character
    private = case.rolls == "private" if case.project else game.settings.rolls == "private"
    names = ("someone", "an unnamed spell") if private else (character.name, case.project.name if case.project else "")
    post = Post(
        kind="mishap",
        channel=game.caller.channel,
        title=event.title,
        about="" if private else " · ".join(filter(None, names)),
        text=fill(event.text, *names),
        detail="" if private else fill(event.detail, *names),
        project=case.project.id if case.project else None,
        private=private,
    )
    held = game.settings.mishaps == "held"
    game.post(post, character, held=held)
    if held:
        waits = Post(kind="gm", channel=post.channel, text="A mishap waits for a GM.", opens=("queue", 0))
        notices.post_to_gm(game, character, waits)
    return held


def _post_hidden_dice(case: Case, events: list[Event]) -> None:
    game, character = case.game, case.character
    if not game.campaign.gm_channel:
        return
    if hidden := [event for event in events if event.kind == "roll" and event.audience > Audience.TABLE]:
        lines = [f"{event.title}: {event.text}{f': {event.detail}' if event.detail else ''}" for event in hidden]
        title = f"{character.name}: {case.project.name}" if case.project else character.name
        # Any GM can read that channel, so it is no place for the secrets of one who is a mere player.
        if game.rules_over(character) or not game.is_gm:
            game.post(Post(kind="secret", channel=0, title=title, text="\n".join(lines)), character)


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
    kept = work.model_dump(include={"name", "effect", "system", "parent", "spec", "state", "rolls"})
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
