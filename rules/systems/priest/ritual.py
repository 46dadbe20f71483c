"""The days of the ritual, and the grant or quest that follows an answer."""

from rules.core import D6, D20, D100, Kind, Mark, Outcome, Terms, key, move
from rules.systems.priest.chance import answer_terms
from rules.systems.priest.models import QUEST_LENGTH, Quest, T, V

FIRST_ANSWER_DAY = 2
FIRST_WISDOM_DAY = 3
SACRIFICE_GOLD = 100  # times d6, times the spell's level


def bar_on(view: V) -> Mark | None:
    """The bar that keeps the priest from this spell until the next level, if there is one."""
    for mark in view.sheet.marks:
        if mark.kind == "bar" and mark.key == key(view.name) and view.sheet.level <= mark.level:
            return mark
    return None


def wisdom_terms(view: V) -> Terms:
    return [("Wisdom", view.sheet.wisdom), ("spell level", -view.spec.spell_level)]


def proficiency_check(roll: int, score: int) -> bool:
    return roll <= score and roll != 20


@move("Pray for a day", Kind.STEP, verb="pray", when=lambda view: view.state.phase == "ritual")
def pray(turn: T) -> None:
    turn.spend(1, "Ritual")
    day = turn.state.first_days + 1  # every day from the third is alike, so the count stops there
    turn.state.first_days = min(day, FIRST_WISDOM_DAY - 1)
    turn.pay("Sacrifices", die=D6, times=SACRIFICE_GOLD * turn.spec.spell_level)
    if day < FIRST_ANSWER_DAY:
        turn.note(turn.tell("first_day"))
    elif day >= FIRST_WISDOM_DAY and not holds_out(turn):
        falter(turn)
    elif turn.under("Answer roll", D100, answer_terms(turn), main=True, secret=True):
        turn.state.phase = "answered"
        turn.note(turn.tell("answer") + " The god has answered.")
    else:
        turn.note(turn.tell("silence"))


def holds_out(turn: T) -> bool:
    """The day's Wisdom check, and the one second chance that Endurance can give."""
    if turn.under("Wisdom check", D20, wisdom_terms(turn), main=True):
        turn.note("{who}'s resolve holds.")
        return True
    if not turn.sheet.endurance:
        return False
    if not turn.under("Endurance check", D20, [("Constitution", turn.sheet.constitution)], proficiency_check):
        turn.note("{who}'s resolve slips, and endurance cannot make up for it.")
        return False
    # Not `main`: a GM who typed two dice meant the second for the answer roll.
    rescued = turn.under("Second Wisdom check", D20, wisdom_terms(turn))
    turn.note(
        "{who}'s resolve slips, but endurance buys a second try, "
        + ("and this time it holds." if rescued else "and that fails too.")
    )
    return rescued


def falter(turn: T) -> None:
    level = turn.sheet.level
    turn.mishap(
        "The ritual breaks",
        turn.tell("faltering"),
        f"This spell cannot be sought again before level {level + 1}.",
    )
    turn.mark("bar", f"{turn.name} cannot be sought again before level {level + 1}.", key(turn.name), level)
    turn.finish(Outcome.FAILURE, "{who} must grow in devotion before asking for {spell} again.")


def is_answered(view: V) -> bool:
    return view.state.phase == "answered"


def is_questing(view: V) -> bool:
    return view.state.phase == "quest"


@move("Grant the spell", Kind.CHOICE, gm=True, when=is_answered)
def grant(turn: T) -> None:
    turn.finish(Outcome.SUCCESS, "{spell} is granted, and joins {who}'s prayer book.")


@move("Set a quest", Kind.CHOICE, gm=True, inputs=Quest, when=is_answered)
def set_quest(turn: T, asked: Quest) -> None:
    turn.state.phase = "quest"
    turn.state.quest = asked.quest or turn.tell("quest")[:QUEST_LENGTH]
    turn.note(f"The god asks a service first: {turn.state.quest}")


@move("Report the quest done", Kind.OPTION, when=is_questing)
def report_quest(turn: T) -> None:
    """Put the project back in the GMs' queue, where it should not sit while the quest is played."""
    turn.state.phase = "answered"
    turn.note("{who} returns to the altar to give an account of the quest.")


@move("Mark the quest done", Kind.OPTION, gm=True, when=is_questing)
def complete_quest(turn: T) -> None:
    turn.finish(Outcome.SUCCESS, "The quest is fulfilled, and {spell} joins {who}'s prayer book.")
