"""Stages of research, and the leads that near misses leave."""

from enum import StrEnum
from functools import cache

from rules.core import D20, Die, Inputs, Kind, field, move
from rules.core.turn import Judge
from rules.systems.spellcraft.bonuses import aid_another, highest_roll, stage_terms
from rules.systems.spellcraft.models import State, T, V
from rules.systems.spellcraft.plan import STAGES_AN_EXPERIMENT, experiment_due, next_stage

BEST_OF_TWO = Die(2, 20, best=True)


class Day(StrEnum):
    GOOD = "pass"
    NEAR = "near miss"
    BAD = "fail"


@cache
def stage_judge(lead_margin: int) -> Judge[Day]:
    return lambda made, dc: Day.GOOD if made >= dc else Day.NEAR if dc - made <= lead_margin else Day.BAD


def stage_die(view: V) -> Die:
    return BEST_OF_TWO if view.spec.best_of_two else D20


def can_research(view: V) -> bool:
    return not experiment_due(view) and next_stage(view).dc <= highest_roll(view, view.spec.place_bonus)


@move("Research", Kind.STEP, verb="roll", when=can_research)
def research(turn: T) -> None:
    if turn.state.second_roll:
        turn.state.second_roll = False
    else:
        turn.spend(1, "Research")
        turn.state.second_roll = turn.spec.two_rolls
    roll_stage(turn)


def roll_stage(turn: T) -> None:
    state, stage = turn.state, next_stage(turn)
    label = f"Stage {state.stages + 1} ({stage.name})"
    judge = stage_judge(turn.rules.lead_margin)
    day = turn.over(label, stage_die(turn), stage_terms(turn), stage.dc, judge, aids=aid_another(turn), main=True)
    if day is Day.GOOD:
        turn.note(f"{turn.tell('good_day')} {label} is done.")
        state.stages += 1
        state.untested = state.stages % STAGES_AN_EXPERIMENT == 0
        close_lead(state)
        if state.second_roll and experiment_due(turn):
            state.second_roll = False
            turn.note("An experiment takes a whole day, so today's second roll goes unused.")
    elif day is Day.BAD:
        turn.note(f"{turn.tell('bad_day')} No progress.")
    elif state.lead == "none":
        state.lead = "found"
        turn.note(f"{turn.tell('near_day')} No progress yet, but this is a lead to follow.")
    else:
        turn.note("So nearly. No progress, and everything points back to the same lead.")


def close_lead(state: State) -> None:
    if state.lead != "none":
        state.lead, state.followed_by = "none", ""


def lead_is(view: V, *steps: str) -> bool:
    return view.state.lead in steps and not experiment_due(view)


class Following(Inputs):
    how: str = field("", "How do you follow it?", "A GM reads this, and confirms the lead or not", length=200)


@move("Follow the lead", Kind.OPTION, inputs=Following, when=lambda view: lead_is(view, "found"))
def follow_lead(turn: T, following: Following) -> None:
    turn.state.lead, turn.state.followed_by = "followed", following.how
    turn.note("{who} follows the lead" + (f": {following.how}" if following.how else "."))


@move("Let the lead go", Kind.OPTION, when=lambda view: lead_is(view, "found", "followed"))
def drop_lead(turn: T) -> None:
    close_lead(turn.state)
    turn.note("{who} lets the lead go.")


@move("Confirm the lead", Kind.CHOICE, gm=True, when=lambda view: lead_is(view, "followed"))
def confirm_lead(turn: T) -> None:
    turn.state.lead, turn.state.followed_by = "confirmed", ""
    turn.note("The lead pays off. {who} may roll the stage again, at no cost in time.")


@move("The lead goes nowhere", Kind.CHOICE, gm=True, when=lambda view: lead_is(view, "followed"))
def dismiss_lead(turn: T) -> None:
    close_lead(turn.state)
    turn.note("The lead goes nowhere.")


@move("Roll on the lead", Kind.STEP, verb="roll", when=lambda view: lead_is(view, "confirmed") and can_research(view))
def roll_lead(turn: T) -> None:
    close_lead(turn.state)
    roll_stage(turn)
