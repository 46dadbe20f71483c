"""Renting another's library or laboratory: the first look, the rent, the deposit and what is owed."""

from rules.core import D2, D100, Inputs, Kind, field, move
from rules.systems.mage.facilities import (
    daily_rent,
    deposit,
    falls_short,
    in_mages_library,
    library_level,
    owner_key,
    owner_name,
    rents,
    shortfall,
)
from rules.systems.mage.models import MOST_GOLD, Lease, T, V

SHORTFALL_CHANCE = 35
POORER = "poorer than promised"


def _shelves(roll: int, target: int) -> str:
    return POORER if roll <= target else "as promised"


@move("Look over the library", Kind.STEP, verb="roll", when=lambda view: shortfall(view) is None)
def inspect_library(turn: T) -> None:
    poorer = turn.under("Gaps in the library", D100, [("Chance of gaps", SHORTFALL_CHANCE)], _shelves) == POORER
    turn.state.shortfall = turn.roll("Levels lacking", D2) if poorer else 0
    turn.change(shortfalls=turn.sheet.shortfalls | {owner_key(turn.spec): turn.state.shortfall})
    found = turn.tell("shortfall") if poorer else "The shelves are all that was promised."
    verdict = " That is too little for {spell}, so nothing is paid." if falls_short(turn) else ""
    turn.note(f"{found} The library reaches level {library_level(turn)}.{verdict}")


def deposit_due(view: V) -> int:
    return max(0, deposit(view) - view.state.deposit)


def pay_a_weeks_rent(turn: T) -> None:
    if not rents(turn.spec):
        return
    state, owed = turn.state, deposit_due(turn)
    turn.deposit("Deposit", owed)
    turn.pay("Rent", 7 * daily_rent(turn))
    state.deposit += owed
    state.moved_in = True
    state.owes_owner |= in_mages_library(turn.spec)


def move_out(turn: T, succeeded: bool) -> None:
    """Record what the owner is due, and leave the deposit for a GM to settle."""
    state, owner = turn.state, owner_name(turn.spec)
    if state.owes_owner:
        due = f"a copy of {turn.name}" if succeeded else f"a magic item, as {turn.name} came to nothing"
        turn.mark("debt", f"Owes {owner} {due}. It is the price of using their library.")
        turn.note(f"{{who}} owes {owner} {'a copy of the spell' if succeeded else 'a magic item'}.")
    if state.moved_in or state.deposit:
        turn.change(leases=(*turn.sheet.leases, Lease(owner=owner, spell=turn.name, deposit=state.deposit)))
        turn.note(
            "The keys go back. A GM will assess any damages" + " and return the deposit" * bool(state.deposit) + "."
        )


class Damages(Inputs):
    damages: int = field(0, "Damages", "They may exceed the deposit", low=0, high=MOST_GOLD, unit="gp")


@move(
    "Assess damages and return the deposit",
    Kind.CHOICE,
    when=lambda view: bool(view.sheet.leases),
    inputs=Damages,
    gm=True,
    on_sheet=True,
)
def settle_rental(turn: T, assessed: Damages) -> None:
    lease, *later = turn.sheet.leases
    turn.change(leases=tuple(later))
    turn.deposit("Deposit returned", -lease.deposit)
    turn.pay("Damages", assessed.damages)
    balance = lease.deposit - assessed.damages
    result = f"gets {balance:,} gp back" if balance > 0 else f"pays {-balance:,} gp more" if balance else "is quits"
    turn.note(f"Settling with {lease.owner} after the work on {lease.spell}, {{who}} {result}.")
