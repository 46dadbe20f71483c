"""The design roll, the research roll, and the other ways in which a cycle passes."""

from rules.core import D20, NAME_LENGTH, REQUIRED, Inputs, Kind, Outcome, Terms, field, move, total
from rules.systems.keld.design import (
    casting_terms,
    difficulty,
    energy_level,
    fatigue,
    rank,
    ruin_key,
    skill_needed,
    suggested_rank,
)
from rules.systems.keld.dice import RESISTED_BASE, Grade, Result, graded, passes
from rules.systems.keld.models import MOST, T, V
from rules.systems.keld.outfitting import help_terms, use_up_one_roll_help

CYCLES_TO_HEAL = 2


class Recipient(Inputs):
    to: str = field(REQUIRED, "Hand it to", "The other mage's name", length=NAME_LENGTH)


def skill_terms(view: V) -> Terms:
    sheet = view.sheet
    return [("Intelligence", sheet.intelligence), ("Academics", sheet.academics), ("Sorcery", sheet.sorcery)]


def target_terms(view: V) -> Terms:
    return [
        ("base", RESISTED_BASE),
        ("skill", view.sheet.skill),
        *help_terms(view),
        *view.gm_terms,
        ("Difficulty", -difficulty(view)),
    ]


def could_learn(view: V) -> bool:
    return view.sheet.skill >= skill_needed(view.spec)


def must_hand_over(view: V) -> bool:
    """Any other project began with enough skill, or with a GM's leave, and so may go on."""
    return view.spec.design_only and not could_learn(view)


def may_research(view: V) -> bool:
    free = not view.sheet.wounds and view.sheet.distraction == "none"
    return free and view.state.designed and not view.state.owed and not must_hand_over(view)


@move("Design for a cycle", Kind.STEP, verb="roll", when=lambda view: not (view.state.designed or view.state.owed))
def design(turn: T) -> None:
    spend_cycles(turn, 1, "Design")
    if not turn.under("Design roll", D20, skill_terms(turn), passes, main=True):
        turn.note(f"The design is not ready. {turn.tell('failed_design')}")
        return
    state = turn.state
    state.designed = True
    state.design_difficulty = state.difficulty = difficulty(turn)
    turn.note(f"The design of {{spell}} holds together. Its Research Difficulty is {state.difficulty}.")


@move("Research a cycle", Kind.STEP, verb="roll", when=may_research)
def research(turn: T) -> None:
    spend_cycles(turn, 1, "Research")
    result = turn.under("Research roll", D20, target_terms(turn), graded(turn.rules.margin_step), main=True)
    use_up_one_roll_help(turn)
    state, extra_failures = turn.state, result.number - 1
    if result.passed:
        make_progress(turn, result)
    elif result.grade is Grade.FUMBLE:
        state.setback, state.owed = "fumble", min(MOST, max(2, 2 * extra_failures))
        turn.note("A fumble. Either the design is ruined, or the accident is catastrophic.")
    elif extra_failures:
        state.setback, state.owed = "failures", min(MOST, extra_failures)
        turn.note("No progress, and something is badly wrong: either the theory gives way, or the experiment does.")
    else:
        turn.note(f"No progress. {turn.tell('no_progress')}")


def make_progress(turn: T, result: Result) -> None:
    state, goal = turn.state, difficulty(turn)
    turn.note(f"Progress. {turn.tell('progress')}")
    if result.grade is Grade.CRITICAL and goal > 1:
        state.difficulty = goal = goal - 1
        turn.note(f"A critical insight lowers the Difficulty to {goal}.")
    state.successes = min(goal, state.successes + result.number)
    if state.successes == goal:
        invent(turn)


def invent(turn: T) -> None:
    sheet, spec, ruined = turn.sheet, turn.spec, ruin_key(turn)
    status = min(MOST, sheet.status + rank(spec))
    turn.change(status=status, marks=tuple(mark for mark in sheet.marks if mark.key != ruined))
    turn.note(f"Even the Orders must admire it: Status rises from {sheet.status} to {status}.")
    to_channel = f"{-total(casting_terms(spec)):+}".replace("-", "−")
    turn.note(f"Casting it costs {fatigue(spec)} Fatigue, at {to_channel} to Channel.")
    turn.finish(
        Outcome.SUCCESS,
        "{who} has invented {spell}, and sets it down on tablets.",
        # The spellbook shows inputs, so those that were left to be worked out are written in.
        rank=spec.rank or suggested_rank(spec),
        energy_level=energy_level(spec),
        design_only=False,
    )


@move("Recover from a wound", Kind.STEP, verb="roll", when=lambda view: view.sheet.wounds > 0 and not view.state.owed)
def recover(turn: T) -> None:
    spend_cycles(turn, CYCLES_TO_HEAL, "Healing")
    turn.change(wounds=turn.sheet.wounds - 1)
    turn.note("One wound closes, but {who} is still abed." if turn.sheet.wounds else "{who} is fit to work again.")


@move("Let a cycle pass", Kind.OPTION, when=lambda view: not (view.state.owed or view.sheet.wounds))
def wait(turn: T) -> None:
    spend_cycles(turn, 1, "A cycle without research")
    turn.note("A cycle passes with no roll. Wealth and Status rolls may be tried again.")


@move(
    "Hand the design to another mage",
    Kind.OPTION,
    inputs=Recipient,
    when=lambda view: view.state.designed and not view.state.owed,
)
def hand_over(turn: T, recipient: Recipient) -> None:
    turn.hand_over(recipient.to)


def spend_cycles(turn: T, cycles: int, label: str) -> None:
    turn.spend(cycles * turn.rules.cycle_days, label)
    spent = turn.sheet.cycles
    turn.change(cycles=spent | {turn.name: spent.get(turn.name, 0) + cycles})
