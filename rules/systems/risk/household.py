"""What runs on the wizard's own clock: the apprentice, a commissioned lab, and an addict's daily fix."""

from rules.core import D6, Facts, Kind, count, move
from rules.systems.risk.models import LAB_GOLD, MONTH, MOST_GOLD, YEAR, Apprentice, Days, Sheet, T

TRAINING_DAYS = 6 * MONTH
LAB_LEAD_DAYS = 6 * MONTH
ADDICTION = "addiction"


def apprentice_on(sheet: Sheet, day: int) -> Apprentice:
    if sheet.apprentice_leaves is not None and day >= sheet.apprentice_leaves:
        return "none"
    if sheet.apprentice == "new" and day >= sheet.apprentice_came + TRAINING_DAYS:
        return "trained"
    return sheet.apprentice


def laboratory_on(sheet: Sheet, day: int) -> int:
    delivered = sheet.lab_due is not None and day >= sheet.lab_due
    return min(MOST_GOLD, sheet.laboratory + (LAB_GOLD if delivered else 0))


def daily_fix(sheet: Sheet) -> int:
    """What an addiction costs each day. Its mark keeps the price as its `level`."""
    habit = sheet.marked("affliction", ADDICTION)
    return habit.level if habit and not sheet.withdrawal else 0


def live_through(turn: T, days: int, label: str) -> None:
    """Spend days, with all that comes due in them."""
    turn.spend(days, label)
    turn.pay("Addiction", daily_fix(turn.sheet) * days)
    follow_apprentice(turn)
    sheet = turn.sheet
    if sheet.lab_due is not None and sheet.today >= sheet.lab_due:
        turn.change(laboratory=laboratory_on(sheet, sheet.today), lab_due=None)
        turn.note("The lab that {who} commissioned has been delivered.")


def follow_apprentice(turn: T) -> None:
    if turn.sheet.apprentice == "none":
        return
    if turn.sheet.apprentice_leaves is None:
        years = turn.amount("Apprentice's years, d6 + 2", D6) + 2
        turn.change(apprentice_leaves=turn.sheet.apprentice_came + years * YEAR)
    now = apprentice_on(turn.sheet, turn.sheet.today)
    if now == "none":
        turn.change(apprentice=now, apprentice_leaves=None)
        turn.note("{who}'s apprentice is now a level 1 wizard, and leaves to work alone.")
    elif now != turn.sheet.apprentice:
        turn.change(apprentice=now)
        turn.note("After six months, {who}'s apprentice has become more help than hindrance.")


def note_new_apprentice(turn: T, before: Sheet) -> None:
    """Start the clock when an edit brings another apprentice. Marking a new one as trained does not."""
    change = (before.apprentice, turn.sheet.apprentice)
    if change[0] != change[1] and change != ("new", "trained"):
        turn.change(apprentice_came=turn.sheet.today, apprentice_leaves=None)
    follow_apprentice(turn)


def dates(sheet: Sheet) -> Facts:
    def until(day: int) -> str:
        return f"in {count(max(0, day - sheet.today), 'day')}"

    facts = []
    if sheet.apprentice == "new":
        facts.append(("Apprentice is trained", until(sheet.apprentice_came + TRAINING_DAYS)))
    if sheet.apprentice != "none" and sheet.apprentice_leaves is not None:
        facts.append(("Apprentice leaves", until(sheet.apprentice_leaves)))
    if sheet.lab_due is not None:
        facts.append(("Lab arrives", until(sheet.lab_due)))
    return facts


@move("Let time pass", Kind.OPTION, inputs=Days, on_sheet=True)
def pass_time(turn: T, away: Days) -> None:
    live_through(turn, away.days, "Away from research")


@move(
    f"Commission a lab ({LAB_GOLD:,} gp)",
    Kind.OPTION,
    on_sheet=True,
    when=lambda view: view.sheet.laboratory < LAB_GOLD and view.sheet.lab_due is None,
)
def commission_lab(turn: T) -> None:
    turn.afford(LAB_GOLD)
    turn.pay("Lab equipment", LAB_GOLD)
    turn.change(lab_due=turn.sheet.today + LAB_LEAD_DAYS)
    turn.note("{who} places orders with glassblowers and smiths. The lab will take six months.")
