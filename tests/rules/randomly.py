"""Random legal inputs and play, for any system."""

from contextlib import suppress

from rules.core import REQUIRED, Kind, RandomDice, Refusal, Spell
from rules.core.flat import flat_inputs
from rules.systems import installed
from tests import toy
from tests.rules.desk import Desk

SYSTEMS = {**installed(), toy.SYSTEM.key: toy.SYSTEM}
LISTED = tuple(Spell(name=f"Listed {number}") for number in range(40))


def value(one, random, wild=False):
    """Something to type for an input: near its default, or with `wild` anywhere in its range."""
    match one.kind:
        case "number":
            centre = one.default if isinstance(one.default, int) else one.low
            reach = max(3, abs(centre) // 2, 2000 if one.unit == "gp" else 0)
            near = random.randint(max(one.low, centre - reach), min(one.high, centre + reach))
            return random.choice([one.low, one.high, random.randint(one.low, one.high)]) if wild else near
        case "flag":
            return random.random() < 0.4
        case "choice":
            return random.choice(one.choices)
        case "list":
            size = random.randint(1, one.length if wild else min(one.length, 6))
            name = "W" * 38 if wild else "Item"
            items = (
                f"{'' if one.of_numbers else f'{name}{chr(97 + n % 26)}'} {random.randint(1, 3)}" for n in range(size)
            )
            return ", ".join(items)
    return "W" * one.length if wild else random.choice(["Listed 3", "The cellar"])


def some(inputs, random, share=0.3, wild=False):
    return {
        name: value(one, random, wild)
        for name, one in inputs.items()
        if one.default is REQUIRED or random.random() < share
    }


def desk(system, random, wild=False):
    """A random draft: an eligible one, or with `wild` any that a GM could force through."""
    while True:
        helpers = [
            some(system.helper.inputs(), random, 0.5, wild) for _ in range(random.randint(0, system.most_helpers))
        ]
        with suppress(Refusal):
            typed = some(flat_inputs(system), random, wild=wild)
            made = Desk(system, helpers=helpers, context={"listed": LISTED}, **typed)
            if wild or not made.objections:
                return made


def play(made, random, wild=False):
    """Make one random open move, steps more often than options. A refusal changes nothing."""
    moves = made.moves
    move = random.choices(moves, [1 if move.kind is Kind.OPTION else 6 for move in moves])[0]
    with suppress(Refusal):
        values = move.inputs.read(some(move.inputs.inputs(), random, 0.6, wild)) if move.inputs else None
        made.run(lambda turn: move(turn, values), RandomDice(random))
