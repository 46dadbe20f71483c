"""Lab, tools, helpers and materials: what each adds, and the Wealth and Status rolls that win them."""

from typing import Literal, NamedTuple

from rules.core import D20, Inputs, Kind, Refusal, Terms, WhatIf, count, field, move
from rules.systems.keld.dice import RESISTED_BASE, chance, passes
from rules.systems.keld.models import MOST, T, V


class Help(NamedTuple):
    name: str
    cost: int
    bonus: int


# Each from worst to best, under the name of the sheet's field.
EQUIPMENT = {
    "lab": {
        "none": Help("no lab", 0, -2),
        "basic": Help("basic lab", 6, 0),
        "lavish": Help("lavish lab", 11, 1),
    },
    "tools": {
        "none": Help("no tools", 0, -4),
        "mundane": Help("mundane tools", 8, 0),
        "basic": Help("basic tools", 14, 1),
        "rare": Help("rare tools", 17, 2),
    },
    "materials": {
        "none": Help("no materials", 0, 0),
        "basic": Help("basic materials", 8, 1),
        "rare": Help("rare materials", 10, 2),
    },
}
NO_HELPER = Help("no helper", 0, -1)
SERVANT = Help("servant", 4, 0)
WIZARD_COST = 9
WEALTH_LEVEL_BONUS = 2


def assist_rating(view: V) -> int | None:
    """The GM's number for the wizard or mage who is helping, or None until it is given."""
    return view.helpers[0].rating if view.helpers and view.sheet.helper == "mage" else view.sheet.assist_rating


def help_terms(view: V) -> Terms:
    sheet = view.sheet
    held = [grades[getattr(sheet, thing)] for thing, grades in EQUIPMENT.items()]
    if sheet.has_visitor:
        held.append(Help(f"{sheet.helper} helper", 0, assist_rating(view) or 0))
    else:
        held.append(SERVANT if sheet.has_servant else NO_HELPER)
    return [*[(one.name, one.bonus) for one in held], ("library", sheet.library)]


def use_up_one_roll_help(turn: T) -> None:
    """Odds do not follow these changes, which is how they assume the same help for every roll."""
    if turn.sheet.materials != "none":
        turn.change(materials="none")
    if turn.sheet.has_visitor:
        turn.change(helper="servant" if turn.sheet.servant_too else "none", servant_too=False)


def better_grades(view: V, thing: str) -> list[str]:
    grades = list(EQUIPMENT[thing])
    return grades[grades.index(getattr(view.sheet, thing)) + 1 :]


def may_try(view: V, thing: str) -> bool:
    last = view.sheet.tried.get(thing)
    return not view.state.owed and (last is None or view.sheet.today - last >= view.rules.cycle_days)


def may_buy(view: V, thing: str) -> bool:
    return may_try(view, thing) and bool(better_grades(view, thing))


class Purchase(Inputs):
    grade: str  # each kind of purchase has its own; naming it here puts it first on the form
    treasure: int = field(0, "Treasure to spend", "Adds its face value. Gone even if you fail", low=0, high=999)
    wealth_levels: int = field(0, "Wealth levels to spend", "Each adds 2. Gone even if you fail", low=0, high=MOST)


class LabPurchase(Purchase):
    grade: Literal["basic", "lavish"] = field("basic", "Lab", "Basic: cost 6. Lavish: cost 11, +1")


class ToolsPurchase(Purchase):
    grade: Literal["mundane", "basic", "rare"] = field(
        "mundane", "Tools", "Mundane: cost 8. Basic: cost 14, +1. Rare: cost 17, +2"
    )


class MaterialsPurchase(Purchase):
    grade: Literal["basic", "rare"] = field("basic", "Materials", "For one roll. Basic: cost 8, +1. Rare: cost 10, +2")


class Invitation(Inputs):
    helper: Literal["wizard", "mage"] = field("wizard", "Helper", "A wizard costs 9; a mage, their own Status")
    their_status: int | None = field(
        None, "The mage's Status", "Blank for a wizard, or for a character who assists you", low=0, high=MOST
    )


class Rating(Inputs):
    assist_rating: int = field(1, "Assist rating", "It stands for later helpers, until you edit it", low=0, high=10)


@move("Set up a lab", Kind.OPTION, inputs=LabPurchase, when=lambda view: may_buy(view, "lab"))
def buy_lab(turn: T, purchase: LabPurchase) -> None:
    wealth_roll(turn, "lab", purchase)


@move("Buy lab tools", Kind.OPTION, inputs=ToolsPurchase, when=lambda view: may_buy(view, "tools"))
def buy_tools(turn: T, purchase: ToolsPurchase) -> None:
    wealth_roll(turn, "tools", purchase)


@move("Buy materials", Kind.OPTION, inputs=MaterialsPurchase, when=lambda view: may_buy(view, "materials"))
def buy_materials(turn: T, purchase: MaterialsPurchase) -> None:
    wealth_roll(turn, "materials", purchase)


@move("Find a servant", Kind.OPTION, when=lambda view: may_try(view, "servant") and not view.sheet.has_servant)
def find_servant(turn: T) -> None:
    if not try_for(turn, "servant", "Status roll for a servant", [("Status", turn.sheet.status)], SERVANT.cost):
        turn.note("Nobody will serve in {who}'s lab this cycle.")
        return
    turn.change(**{"servant_too": True} if turn.sheet.has_visitor else {"helper": "servant"})
    turn.note("A servant joins {who}, and will stay.")


@move(
    "Ask a wizard or mage to help",
    Kind.OPTION,
    inputs=Invitation,
    when=lambda view: may_try(view, "helper") and not view.sheet.has_visitor,
)
def find_helper(turn: T, invitation: Invitation) -> None:
    helper, cost = invitation.helper, invitation.their_status
    if helper == "wizard":
        cost = WIZARD_COST
    elif turn.helpers:
        cost = turn.helpers[0].status
    if cost is None:
        raise Refusal("A mage's help costs that mage's Status. Ask a GM what it is, and enter it.")
    # The player may have typed the mage's Status, so the table is shown it even when it is 0.
    sought = f"a mage of Status {cost}" if helper == "mage" else "a wizard"
    if try_for(turn, "helper", f"Status roll for {sought}", [("Status", turn.sheet.status)], cost):
        turn.change(helper=helper, servant_too=turn.sheet.has_servant)
        turn.note(f"A {helper} will help with the next research roll.")
    else:
        turn.note(f"No {helper} can spare the time this cycle.")


@move(
    "Rate the helper",
    Kind.CHOICE,
    inputs=Rating,
    gm=True,
    when=lambda view: view.sheet.has_visitor and assist_rating(view) is None,
)
def rate_helper(turn: T, rating: Rating) -> None:
    turn.change(assist_rating=rating.assist_rating)
    turn.note(f"The {turn.sheet.helper}'s help is worth {rating.assist_rating:+}.")


def wealth_roll(turn: T, thing: str, purchase: Purchase) -> None:
    sheet, grade = turn.sheet, purchase.grade
    wanted, better = EQUIPMENT[thing][grade], better_grades(turn, thing)
    if grade not in better:
        raise Refusal(f"That is no better than what the mage has. Choose {' or '.join(better)}.")
    if purchase.treasure > sheet.treasure:
        raise Refusal(f"The sheet has Treasure {sheet.treasure}. Spend no more than that, or edit the sheet.")
    if purchase.wealth_levels > sheet.wealth:
        raise Refusal(f"The mage has only {count(sheet.wealth, 'Wealth level')} to spend.")
    means = [
        ("Wealth", sheet.wealth),
        ("Treasure", purchase.treasure),
        ("Wealth spent", WEALTH_LEVEL_BONUS * purchase.wealth_levels),
    ]
    if try_for(turn, thing, f"Wealth roll: {wanted.name}", means, wanted.cost):
        turn.change(**{thing: grade})
        turn.note(f"{{who}} secures the {wanted.name}.")
    else:
        turn.note(f"{{who}} cannot raise the price of the {wanted.name} this cycle.")
    if purchase.treasure or purchase.wealth_levels:
        turn.change(treasure=sheet.treasure - purchase.treasure, wealth=sheet.wealth - purchase.wealth_levels)
        turn.note(f"The spending leaves Wealth {turn.sheet.wealth} and Treasure {turn.sheet.treasure}.")


def try_for(turn: T, thing: str, label: str, means: Terms, cost: int) -> bool:
    """This cycle's one try for a thing: a roll resisted by its cost."""
    turn.change(tried=turn.sheet.tried | {thing: turn.sheet.today})
    return turn.under(label, D20, [("base", RESISTED_BASE), *means, ("cost", -cost)], passes, main=True)


def improvements(view: V) -> list[WhatIf]:
    """The next grade of each kind of help, with the chance of winning it unaided."""
    sheet, found = view.sheet, []

    def offer(name: str, means: str, score: int, cost: int, **change: str) -> None:
        price = f"{means} roll, {chance(RESISTED_BASE + score - cost):.0%} a try"
        found.append(WhatIf(f"{name.capitalize()} ({price})", sheet=change))

    for thing, grades in EQUIPMENT.items():
        for grade in better_grades(view, thing)[:1]:
            name = grades[grade].name + " for every roll" * (thing == "materials")
            offer(name, "Wealth", sheet.wealth, grades[grade].cost, **{thing: grade})
    if sheet.helper == "none":
        offer("a servant", "Status", sheet.status, SERVANT.cost, helper="servant")
    if not sheet.has_visitor:
        if sheet.assist_rating:
            offer("a wizard for every roll", "Status", sheet.status, WIZARD_COST, helper="wizard")
        for colleague in view.helpers:
            offer("your assisting mage for every roll", "Status", sheet.status, colleague.status, helper="mage")
    return found
