"""A seventh system, which the bot has never heard of: brew a spell by rolling 4 or more on a d6."""

from rules.core import D4, D6, BaseSheet, BaseState, Inputs, Kind, Outcome, Status, System, field, move


class Sheet(BaseSheet):
    knack: int = field(0, "Knack", low=0, high=2, essential=True)


class Spec(Inputs):
    stirs: int = field(2, "Good stirs needed", low=1, high=9, essential=True)


class State(BaseState):
    stirred: int = field(0, "Good stirs", low=0, high=9)


def judge(total, dc):
    return "good" if total >= dc else "boils over" if total <= 1 else "flat"


@move("Stir", Kind.STEP, verb="roll")
def stir(turn):
    turn.spend(1, "Stirring")
    turn.pay("Herbs", die=D4)
    result = turn.over("Stir", D6, [("knack", turn.sheet.knack), *turn.gm_terms], 4, judge, main=True)
    if result == "boils over":
        turn.mishap("Boiled over", "{who}'s cauldron climbs out of the window.")
    turn.state.stirred += result == "good"
    if turn.state.stirred >= turn.spec.stirs:
        turn.finish(Outcome.SUCCESS, "{spell} is bottled.")


class Cauldron(System):
    key = "cauldron"
    title = game = "Cauldron brewing"
    credit = "Made for the tests"
    procedure = ("Stir once a day until the brew takes.",)
    sheet, spec, state, rules = Sheet, Spec, State, Inputs
    moves = (stir,)

    def status(self, view):
        return Status(view.state.stirred, view.spec.stirs, "good stirs", "A day of stirring.")


SYSTEM = Cauldron()
