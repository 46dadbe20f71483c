"""The study of a spell, and the one roll to learn it."""

from difflib import get_close_matches
from enum import StrEnum

from rules.core import D4, D6, Kind, Outcome, Refusal, count, key, move
from rules.systems.risk.household import live_through
from rules.systems.risk.models import WEEK, ChosenRisk, ChosenStudy, Sheet, T, V
from rules.systems.risk.modifiers import (
    MISHAP_AT,
    TARGET,
    chosen_risk,
    course,
    days_left,
    has_tutor,
    is_interrupted,
    roll_terms,
    uses_lab,
)
from rules.systems.risk.risks import MADNESS

MATERIALS_GOLD = 100  # times d4 + the spell's level
CROSSED_OFF = " can never be learned."
NO_COMFORTS = "Extended Study needs a private room and a servant. Add them to the sheet, or study another way."


class Result(StrEnum):
    SUCCESS = "success"
    FAILURE = "failure"
    ACCIDENT = "failure, with an extra Risk"


def learn_spell_roll(total: int, target: int) -> Result:
    if total >= target:
        return Result.SUCCESS
    return Result.ACCIDENT if total <= MISHAP_AT else Result.FAILURE


def is_barred(sheet: Sheet, name: str) -> bool:
    return sheet.marked("bar", key(name)) is not None


def barred_spells(sheet: Sheet) -> list[str]:
    return [mark.text.removesuffix(CROSSED_OFF) for mark in sheet.marks if mark.kind == "bar"]


def barred_lookalike(sheet: Sheet, name: str) -> str | None:
    """A bar holds under any spelling, but only a GM can tell a misspelling from another spell."""
    barred = {key(spell): spell for spell in barred_spells(sheet)}
    close = get_close_matches(key(name), barred, n=1, cutoff=0.75)
    return barred[close[0]] if close else None


def hindrance(view: V) -> str:
    """Why no work can be done, if that is so. Checked at each step, as another project may be the cause."""
    if view.sheet.losing_mind:
        return "The wizard is on the brink of madness. A GM must rule on that first, from /gm queue."
    if view.sheet.marked("affliction", MADNESS):
        return "The wizard is lost to madness, unless a GM undoes it with /gm lift."
    if is_barred(view.sheet, view.name):
        return "The one chance at this spell is gone. It takes a god or a Wish, which a GM records with /gm lift."
    return ""


def can_work(view: V) -> bool:
    return view.state.learned is None and not hindrance(view)


def is_studying(view: V) -> bool:
    return can_work(view) and days_left(view) > 0


@move("Study", Kind.STEP, verb="roll", when=is_studying)
def study(turn: T) -> None:
    study_for(turn, min(WEEK, days_left(turn)))


def study_for(turn: T, days: int) -> None:
    state, kind = turn.state, course(turn)
    state.interrupted, state.last_studied = is_interrupted(turn), None
    state.days_studied += days
    live_through(turn, days, "Study" if kind == "normal" else f"{kind.title()} Study")
    if kind == "extended" and days_left(turn):
        state.last_studied = turn.sheet.today
    pay_the_price(turn)
    turn.note(turn.tell("study"))


def pay_the_price(turn: T) -> None:
    """Buy materials and incur favours, each once, as soon as they are part of the work."""
    state, spec = turn.state, turn.spec
    if uses_lab(turn) and not state.materials_paid:
        state.materials_paid = True
        turn.pay("Rare materials", MATERIALS_GOLD * spec.spell_level, D4, MATERIALS_GOLD)
    tutor = turn.helpers[0].name if turn.helpers else "a tutor"
    for favour, given, owed in (
        ("familiar", spec.familiar, "a favour to a familiar"),
        ("outsider", spec.outsider, "a favour to an outsider"),
        ("tutor", has_tutor(turn), f"a steep price to {tutor}"),
    ):
        if given and favour not in state.favours_owed:
            state.favours_owed += (favour,)
            turn.mark("debt", f"Owes {owed}, for help with {turn.name}.", favour)
            turn.note(f"{{who}} now owes {owed}.")


@move(
    "Make the one roll",
    Kind.STEP,
    verb="roll",
    confirm=True,
    when=lambda view: can_work(view) and not days_left(view),
)
def learn_spell(turn: T) -> None:
    turn.afford(0)
    result = turn.over("Learn Spell roll", D6, roll_terms(turn), TARGET, learn_spell_roll, main=True)
    pay_the_price(turn)  # for help that came after the last day of study
    turn.state.learned = result is Result.SUCCESS
    turn.state.risks_left = chosen_risk(turn) + (result is Result.ACCIDENT)
    turn.note(turn.tell("success" if turn.state.learned else "failure"))
    if not turn.state.learned:
        turn.mark("bar", turn.name + CROSSED_OFF, key(turn.name), turn.spec.spell_level)
    if result is Result.ACCIDENT:
        turn.note("It goes so badly that the magic slips its leash: {who} faces one more Risk.")


@move("Close the book", Kind.AUTO, when=lambda view: view.state.learned is not None and not view.state.risks_left)
def conclude(turn: T) -> None:
    if turn.state.learned:
        turn.finish(Outcome.SUCCESS, "{who} has learned {spell}.", study=course(turn), risk=chosen_risk(turn))
    else:
        turn.finish(Outcome.FAILURE, "{who} has failed to learn {spell}, and can never try again.")


@move("Choose Risk", Kind.OPTION, inputs=ChosenRisk, verb="experiment", when=can_work)
def choose_risk(turn: T, chosen: ChosenRisk) -> None:
    if chosen.risk is not None:
        turn.state.risk = chosen.risk
    risk = chosen_risk(turn)
    turn.note(f"{{who}} means to take {count(risk, 'Risk') if risk else 'no Risk'}.")


# An option, not a step, so that a batch never chooses it over a week of study.
@move("Choose Risk and finish studying", Kind.OPTION, inputs=ChosenRisk, verb="experiment", when=is_studying)
def experiment(turn: T, chosen: ChosenRisk) -> None:
    study_for(turn, days_left(turn))
    choose_risk(turn, chosen)


@move("Change the kind of study", Kind.OPTION, inputs=ChosenStudy, when=can_work)
def change_study(turn: T, chosen: ChosenStudy) -> None:
    state = turn.state
    if chosen.study == course(turn):
        raise Refusal(f"The study is already {chosen.study}. Choose another kind, or go on with /research roll.")
    if chosen.study == "extended":
        if not turn.sheet.comforts:
            raise Refusal(NO_COMFORTS)
        state.days_studied = 0
    state.study, state.interrupted, state.last_studied = chosen.study, False, None
    turn.note(f"{{who}} turns to {chosen.study} study, with {count(days_left(turn), 'day')} to go.")
