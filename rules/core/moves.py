"""Moves: the only way in which a project or a sheet changes under the rules."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal

from rules.core.inputs import Inputs
from rules.core.turn import AnyTurn

type Verb = Literal["roll", "pray", "experiment"]


class Kind(Enum):
    STEP = auto()  # advances the project; a batch repeats these
    CHOICE = auto()  # someone is waited on; stops a batch, and a player's blocks pausing and abandoning
    OPTION = auto()  # may be made while it is open, and need not be
    AUTO = auto()  # is made at once after any other move, for as long as it is open


@dataclass(frozen=True)
class Move:
    name: str
    run: Callable[..., None]
    label: str
    kind: Kind
    when: Callable[[Any], bool]
    inputs: type[Inputs] | None
    verb: Verb | None
    gm: bool
    on_sheet: bool
    confirm: bool
    needs_spells: bool

    def __call__(self, turn: AnyTurn, inputs: Inputs | None = None) -> None:
        if self.inputs:
            self.run(turn, inputs or self.inputs())
        else:
            self.run(turn)


def move(
    label: str,
    kind: Kind,
    *,
    when: Callable[[Any], bool] = lambda view: True,
    inputs: type[Inputs] | None = None,
    verb: Verb | None = None,
    gm: bool = False,
    on_sheet: bool = False,
    confirm: bool = False,
    needs_spells: bool = False,
) -> Callable[[Callable[..., None]], Move]:
    """Make a move of a function that takes a Turn and, with `inputs` (five at most), those values.

    `when` reads a View with its secrets concealed, and says whether the move is open. `verb` is
    the command that makes it, besides its button. A `gm` move is a GM's alone. An `on_sheet` move
    needs no project. A `confirm` move is never made by a bare command or in a batch: the card
    shows the odds beside its button.
    """
    return lambda run: Move(run.__name__, run, label, kind, when, inputs, verb, gm, on_sheet, confirm, needs_spells)
