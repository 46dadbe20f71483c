"""The Spell Design proficiency: four short cuts, each of which may backfire."""

from rules.core import D3, D4, D6, D20, Die, Kind, Move, count, key, move
from rules.systems.mage.formulas import casting_time, preparation_weeks, research_weeks, shortcut
from rules.systems.mage.models import USES, Shortcut, T, Use, V

AIMS: dict[Use, str] = {
    "preparation": "shorten preparation",
    "research": "shorten research",
    "chance": "raise the chance",
    "casting": "quicken casting",
}


def proficiency_check(roll: int, target: int) -> bool:
    return roll <= target and roll != 20


def is_open(view: V, use: Use) -> bool:
    """Each use is open once, until the work that it changes has begun."""
    state = view.state
    if not view.sheet.spell_design or view.spec.kind != "research" or shortcut(view, use) is not None:
        return False
    match use:
        case "preparation":
            return state.phase == "preparation" and not state.weeks
        case "research":
            return state.phase == "preparation" or (state.phase == "research" and not state.weeks)
        case "chance":
            return state.phase != "retrying"
        case "casting":
            return True


def planned(view: V) -> list[Use]:
    """The uses that the proposal asks for and that are still to come."""
    if view.state.plans_dropped:
        return []
    return [use for use in USES if getattr(view.spec, f"design_{use}") and is_open(view, use)]


def due(view: V) -> Use | None:
    """The planned use that comes before any more work. All but the first wait for preparation to end."""
    return next((use for use in planned(view) if use == "preparation" or view.state.phase != "preparation"), None)


def attempt(turn: T, use: Use) -> None:
    terms = [("Intelligence", turn.sheet.intelligence), ("spell level", -turn.spec.spell_level)]
    passed = turn.under(f"Spell Design, to {AIMS[use]}", D20, terms, proficiency_check, main=True)
    change = _roll_change(turn, use, passed)
    setattr(turn.state, f"{use}_change", change)
    kept = Shortcut(spell=turn.name, spell_level=turn.spec.spell_level, use=use, change=change, backfired=not passed)
    turn.change(shortcuts=(*turn.sheet.shortcuts, kept))
    if passed:
        turn.note(f"{turn.tell('shortcut')} {_effect(turn, use)}")
    else:
        turn.mishap("Spell Design backfires", turn.tell("backfire"), _effect(turn, use))


def backfired_elsewhere(view: V) -> list[str]:
    """The other unfinished spells that carry a backfire, which a new name would shed."""
    names = (kept.spell for kept in view.sheet.shortcuts if kept.backfired and key(kept.spell) != key(view.name))
    return list(dict.fromkeys(names))


def _roll_change(turn: T, use: Use, passed: bool) -> int:
    match use:
        case "preparation":
            return -turn.roll("Weeks saved", D4) if passed else turn.roll("Weeks lost", D6)
        case "research":
            return -turn.roll("Weeks saved", D6) if passed else turn.roll("Weeks lost", Die(2, 4))
        case "chance":
            return 15 if passed else -25
        case "casting":
            # No odds depend on the casting time, so they need not follow each face.
            return -turn.amount("Segments saved", D3) if passed else turn.amount("Segments added", D6)


def _effect(view: V, use: Use) -> str:
    match use:
        case "preparation":
            return f"Preparation will take {count(preparation_weeks(view), 'week')}."
        case "research":
            return f"Research will take at least {count(research_weeks(view), 'week')}."
        case "chance":
            # The total is left out, as it may hold a GM's secret modifier.
            return f"Every check for this spell is at {shortcut(view, use):+}%.".replace("-", "−")
        case "casting":
            return f"The spell will take {count(casting_time(view), 'segment')} to cast."


@move("Try the planned short cut", Kind.STEP, verb="roll", when=lambda view: due(view) is not None)
def planned_shortcut(turn: T) -> None:
    if use := due(turn):
        attempt(turn, use)


@move("Drop the planned short cuts", Kind.OPTION, when=lambda view: bool(planned(view)))
def drop_plans(turn: T) -> None:
    turn.state.plans_dropped = True
    turn.note("{who} decides to take the long way round after all.")


@move("Spell Design: shorten preparation", Kind.OPTION, when=lambda view: is_open(view, "preparation"))
def design_preparation(turn: T) -> None:
    attempt(turn, "preparation")


@move("Spell Design: shorten research", Kind.OPTION, when=lambda view: is_open(view, "research"))
def design_research(turn: T) -> None:
    attempt(turn, "research")


@move("Spell Design: raise the chance", Kind.OPTION, when=lambda view: is_open(view, "chance"))
def design_chance(turn: T) -> None:
    attempt(turn, "chance")


@move("Spell Design: quicken casting", Kind.OPTION, when=lambda view: is_open(view, "casting"))
def design_casting(turn: T) -> None:
    attempt(turn, "casting")


MOVES: dict[Use, Move] = dict(
    zip(USES, (design_preparation, design_research, design_chance, design_casting), strict=True)
)
