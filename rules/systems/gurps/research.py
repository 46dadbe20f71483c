"""The weekly research roll."""

from enum import StrEnum

from rules.core import Die, Kind, Outcome, Terms, key, move, total
from rules.systems.gurps.models import Sheet, T, V

MAIN = "the main school"  # as a translation's source, where a blank would mean no translation
FIRST_WEEKS = 3
LOWEST_TARGET = 3
RECOVERY_WEEKS = 2
HOURS_A_WEEK = 84
HOURS_A_POINT = 400


class Result(StrEnum):
    CRITICAL_SUCCESS = "critical success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical failure"


def skill_roll(roll: int, target: int) -> Result:
    if roll <= 4 or (roll == 5 and target >= 15) or (roll == 6 and target >= 16):
        return Result.CRITICAL_SUCCESS
    if roll == 18 or (roll == 17 and target <= 15) or roll - target >= 10:
        return Result.CRITICAL_FAILURE
    return Result.SUCCESS if roll <= min(target, 16) else Result.FAILURE


def theory(sheet: Sheet, school: str) -> int | None:
    """Theoretical Magery in a school, or None if the mage has none."""
    if is_main(sheet, school):
        return sheet.theory
    return next((other.value for other in sheet.schools if key(other.name) == key(school)), None)


def is_main(sheet: Sheet, school: str) -> bool:
    """A sheet that names no schools has just the one, whatever a spell calls it."""
    return school in ("", MAIN) or key(school) == key(sheet.main_school) or not (sheet.main_school or sheet.schools)


def same_school(sheet: Sheet, one: str, other: str) -> bool:
    return key(one) == key(other) or (is_main(sheet, one) and is_main(sheet, other))


def translation_bonus(view: V) -> int:
    return (theory(view.sheet, view.spec.school) or 0) // 2 if view.spec.translated_from else 0


def target_terms(view: V) -> Terms:
    return [
        ("Theoretical Magery", theory(view.sheet, view.spec.school) or 0),
        ("Magery", view.sheet.magery),
        ("spell modifier", -view.spec.modifier),
        ("translation", translation_bonus(view)),
        *view.gm_terms,
    ]


def successes_needed(view: V) -> int:
    return max(1, view.spec.modifier - translation_bonus(view))


@move("Research a week", Kind.STEP, verb="roll", when=lambda view: total(target_terms(view)) >= LOWEST_TARGET)
def research(turn: T) -> None:
    state = turn.state
    if state.ramping_up:
        work_a_week(turn, "Ramping up")
        state.ramping_up = False
        return
    work_a_week(turn, "Research" if state.weeks >= FIRST_WEEKS - 1 else "Opening study")
    state.weeks = min(FIRST_WEEKS, state.weeks + 1)
    if state.weeks < FIRST_WEEKS:
        return
    result = turn.under("Research roll", Die(3, 6), target_terms(turn), skill_roll, main=True)
    if result is Result.CRITICAL_FAILURE:
        turn.mishap("Critical failure", turn.tell("critical_failure"), "Two weeks are lost to recovery.")
        turn.lose(7 * RECOVERY_WEEKS, "Recovery")
    elif result is Result.FAILURE:
        turn.note(turn.tell("bad_week"))
    else:
        critical = result is Result.CRITICAL_SUCCESS
        state.successes = min(successes_needed(turn), state.successes + (2 if critical else 1))
        turn.note(turn.tell("good_week") + (" It counts as two successes." if critical else ""))
        if state.successes >= successes_needed(turn):
            turn.finish(Outcome.SUCCESS, "{who} has worked out {spell}.")


def work_a_week(turn: T, label: str) -> None:
    turn.spend(7, label)
    points, hours = divmod(turn.sheet.study_hours + HOURS_A_WEEK, HOURS_A_POINT)
    turn.change(study_hours=hours, study_points=turn.sheet.study_points + points)
    if points:
        turn.note("{who} earns a study point: a character point for Theoretical Magery.")
