"""The weeks of preparation and research, their cost, and the check."""

from rules.core import D10, D100, Inputs, Kind, Outcome, Refusal, count, field, key, move
from rules.systems.mage.facilities import daily_rent, falls_short, owner_keeps_books, shortfall
from rules.systems.mage.formulas import (
    MOST_EXTRA_GOLD,
    casting_time,
    chance,
    chance_terms,
    extra_gold,
    shortcut,
    weeks_left,
)
from rules.systems.mage.models import NO_TERMS, T, V
from rules.systems.mage.purchases import grow_library
from rules.systems.mage.renting import deposit_due, move_out, pay_a_weeks_rent
from rules.systems.mage.spell_design import due


def can_work(view: V) -> bool:
    return view.spec.kind == "research" and shortfall(view) is not None and not falls_short(view) and not due(view)


def checks_stopped(view: V) -> bool:
    return view.state.phase != "preparation" and weeks_left(view) <= 1 and not chance(view)


@move(
    "Prepare for a week", Kind.STEP, verb="roll", when=lambda view: view.state.phase == "preparation" and can_work(view)
)
def prepare(turn: T) -> None:
    state = turn.state
    # An apprentice who joins late may leave no week to work.
    if weeks_left(turn):
        work_a_week(turn)
        turn.note(turn.tell("preparation"))
    if not weeks_left(turn):
        state.phase, state.weeks, state.preparation_change = "research", 0, None
        turn.note("Preparation is over, and research can begin.")


@move(
    "Research for a week",
    Kind.STEP,
    verb="roll",
    when=lambda view: view.state.phase != "preparation" and can_work(view) and not checks_stopped(view),
)
def research(turn: T) -> None:
    state, left = turn.state, weeks_left(turn)
    if left:
        work_a_week(turn)
    if left > 1:
        turn.note(turn.tell("research"))
    elif turn.under("Research check", D100, chance_terms(turn), main=True):
        succeed(turn)
    else:
        state.phase, state.weeks, state.research_change = "retrying", 0, None
        turn.note(f"{turn.tell('failed_check')} The check fails; another week brings another.")


def work_a_week(turn: T) -> None:
    state, preparing = turn.state, turn.state.phase == "preparation"
    pledge = 0 if preparing else max(0, turn.spec.extra_gold - state.pledge_paid)
    turn.spend(7, "Preparation" if preparing else "Research")
    turn.afford(pledge + deposit_due(turn) + 7 * daily_rent(turn))
    pay_a_weeks_rent(turn)
    turn.pay("Extra gold", pledge)
    state.pledge_paid += pledge
    if state.phase != "retrying":
        state.weeks += 1
    if not preparing or turn.rules.paid_preparation:
        cost = turn.pay("Costs", die=D10, times=turn.rules.cost_multiplier * turn.spec.spell_level)
        if not owner_keeps_books(turn.spec):
            grow_library(turn, cost // 2)


def succeed(turn: T) -> None:
    ending, values = "{who} has researched {spell}.", dict(NO_TERMS)
    turn.note(turn.tell("breakthrough"))
    if shortcut(turn, "casting") is not None:
        values["casting_time"] = casting_time(turn)
        ending += f" It takes {count(casting_time(turn), 'segment')} to cast."
    turn.change(shortcuts=tuple(kept for kept in turn.sheet.shortcuts if key(kept.spell) != key(turn.name)))
    move_out(turn, succeeded=True)
    turn.finish(Outcome.SUCCESS, ending, **values)


class ExtraGold(Inputs):
    gold: int = field(1000, "Extra gold", "+5% for each whole 1,000 gp", low=1, high=MOST_EXTRA_GOLD, unit="gp")


def room_for_gold(view: V) -> int:
    return max(0, MOST_EXTRA_GOLD - extra_gold(view)) if view.spec.kind == "research" else 0


@move("Add extra gold", Kind.OPTION, when=lambda view: room_for_gold(view) > 0, inputs=ExtraGold)
def add_gold(turn: T, extra: ExtraGold) -> None:
    room, to_next = room_for_gold(turn), 1000 - extra_gold(turn) % 1000
    if extra.gold > room:
        raise Refusal(f"Extra gold stops helping at {MOST_EXTRA_GOLD:,} gp in all. Add at most {room:,} gp.")
    if (extra.gold - to_next) % 1000:
        raise Refusal(f"Only whole thousands count. Add {to_next:,} gp, or that and some more thousands.")
    turn.afford(extra.gold)
    turn.pay("Extra gold", extra.gold)
    turn.state.added_gold += extra.gold
    turn.note(f"{{who}} has now put {extra_gold(turn):,} gp of extra gold into {{spell}}.")
