"""Paying for multiple failures and fumbles: a higher Difficulty, an accident, or a ruined design."""

from rules.core import NAME_LENGTH, Inputs, Kind, Outcome, Refusal, count, field, key, move
from rules.systems.keld.design import RUIN_PENALTY, design_difficulty, difficulty, ruin_key
from rules.systems.keld.models import MOST, MOST_DIFFICULTY, T, V
from rules.systems.keld.research import CYCLES_TO_HEAL


class Attribute(Inputs):
    attribute: str = field("Intelligence", "Attribute", "Any of the mage's attributes", length=NAME_LENGTH)


def owes(view: V) -> bool:
    return view.state.owed > 0


def fumbled(view: V) -> bool:
    return view.state.setback == "fumble"


@move("Raise the Difficulty", Kind.CHOICE, when=lambda view: view.state.setback == "failures")
def raise_difficulty(turn: T) -> None:
    state = turn.state
    state.difficulty = min(MOST_DIFFICULTY, difficulty(turn) + state.owed)
    state.setback, state.owed = "none", 0
    turn.note(f"{turn.tell('flaw')} The Difficulty rises to {state.difficulty}.")


@move("Ruin: start again at +2", Kind.CHOICE, when=fumbled)
def ruin(turn: T) -> None:
    state = turn.state
    state.design_difficulty = min(MOST_DIFFICULTY, design_difficulty(turn) + RUIN_PENALTY)
    state.designed, state.successes, state.difficulty = False, 0, None
    ruin_design(turn, f"Every success is lost. The design starts again at Difficulty {state.design_difficulty}.")


@move("Ruin: give the spell up", Kind.CHOICE, when=fumbled, confirm=True)
def give_up(turn: T) -> None:
    ruin_design(turn, "Every success is lost.")
    turn.finish(Outcome.ABANDONED, "{who} leaves {spell} among the wreckage.")


def ruin_design(turn: T, detail: str) -> None:
    turn.state.setback, turn.state.owed = "none", 0
    turn.mishap("Design ruined", turn.tell("ruin"), detail)
    # The mark stops a new project for the same spell from shedding the penalty.
    turn.mark("affliction", f"A ruined design for {turn.name}: +{RUIN_PENALTY} Research Difficulty.", ruin_key(turn))


@move("Accident: a wound (2 cycles)", Kind.CHOICE, when=owes)
def take_wound(turn: T) -> None:
    wound(turn, 1)


@move("Accident: all as wounds", Kind.CHOICE, when=lambda view: view.state.owed > 1)
def take_wounds(turn: T) -> None:
    wound(turn, turn.state.owed)


def wound(turn: T, wounds: int) -> None:
    turn.change(wounds=min(MOST, turn.sheet.wounds + wounds))
    suffer(turn, "wound", f"{count(wounds, 'wound')}: no research for {CYCLES_TO_HEAL * wounds} cycles.", wounds)


@move("Accident: lose the servant", Kind.CHOICE, when=lambda view: owes(view) and view.sheet.has_servant)
def lose_helper(turn: T) -> None:
    turn.change(helper="none", servant_too=False)
    suffer(turn, "helper", "The servant is lost.")


@move("Accident: lose the lab", Kind.CHOICE, when=lambda view: owes(view) and view.sheet.lab != "none")
def lose_lab(turn: T) -> None:
    turn.change(lab="none")
    suffer(turn, "lab", "The lab is destroyed.")


@move("Accident: lose the tools", Kind.CHOICE, when=lambda view: owes(view) and view.sheet.tools != "none")
def lose_tools(turn: T) -> None:
    turn.change(tools="none")
    suffer(turn, "tools", "The lab tools are destroyed.")


@move("Accident: −1 to an attribute", Kind.CHOICE, inputs=Attribute, when=owes)
def lose_attribute(turn: T, chosen: Attribute) -> None:
    name = chosen.attribute
    if not name:
        raise Refusal("Name the attribute that drops by 1.")
    if key(name) not in ("int", "intelligence"):
        # The sheet holds no other attribute, so the loss is left where a GM will see it.
        turn.mark("affliction", f"−1 {name}, from a research accident.")
    elif turn.sheet.intelligence > 1:
        turn.change(intelligence=turn.sheet.intelligence - 1)
    else:
        raise Refusal("Intelligence can fall no further. Choose another attribute, or another effect.")
    suffer(turn, "attribute", f"−1 {name}.")


@move(
    "Accident: −1 Status",
    Kind.CHOICE,
    when=lambda view: owes(view) and view.sheet.status > 0 and not view.sheet.outcast,
)
def lose_status(turn: T) -> None:
    turn.change(status=turn.sheet.status - 1)
    suffer(turn, "status", "−1 Status.")


@move("Accident: −1 Wealth", Kind.CHOICE, when=lambda view: owes(view) and view.sheet.wealth > 0)
def lose_wealth(turn: T) -> None:
    turn.change(wealth=turn.sheet.wealth - 1)
    suffer(turn, "wealth", "−1 Wealth.")


def suffer(turn: T, table: str, detail: str, effects: int = 1) -> None:
    """An accident is announced once, with its first effect, after which there is no other way to pay."""
    state = turn.state
    state.owed -= effects
    if state.owed:
        detail += f" {count(state.owed, 'more effect')} to come."
    if state.setback == "accident":
        turn.note(f"{turn.tell(table)} {detail}")
    else:
        turn.mishap("Catastrophic accident" if fumbled(turn) else "Accident", turn.tell(table), detail)
    state.setback = "accident" if state.owed else "none"


CHOICES = (
    raise_difficulty,
    ruin,
    give_up,
    take_wound,
    take_wounds,
    lose_helper,
    lose_lab,
    lose_tools,
    lose_attribute,
    lose_status,
    lose_wealth,
)
