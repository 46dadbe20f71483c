"""The contract that each rule system fills in. Only `status` has no default."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, ClassVar

from rules.core.events import Outcome
from rules.core.inputs import Inputs
from rules.core.models import BaseHelper, BaseSheet, BaseState, Mark, Spell, Table
from rules.core.moves import Kind, Move
from rules.core.turn import Turn
from rules.core.view import View

type Facts = list[tuple[str, str]]
type Decision = tuple[Move, Inputs | None]


@dataclass(frozen=True)
class Status:
    """What a running project's card says: `done` of `total` `unit`, and what happens next."""

    done: int
    total: int
    unit: str
    next: str
    facts: Facts = field(default_factory=list)


@dataclass(frozen=True)
class WhatIf:
    """Something that this character could do, for odds to weigh: changed values, or a move made first."""

    label: str
    spec: Mapping[str, Any] = field(default_factory=dict)
    sheet: Mapping[str, Any] = field(default_factory=dict)
    state: Mapping[str, Any] = field(default_factory=dict)
    helpers: tuple[BaseHelper, ...] = ()
    first: Decision | None = None
    gold: int = 0  # a price that no move charges, such as a better laboratory's


class System[Sheet: BaseSheet, Spec: Inputs, State: BaseState, Rules: Inputs](ABC):
    """A game's way of researching spells. Each model must be valid, and eligible, with its defaults."""

    key: ClassVar[str]
    title: ClassVar[str]
    game: ClassVar[str]  # systems that share a game are enabled together
    credit: ClassVar[str]
    procedure: ClassVar[Sequence[str]]
    rulings: ClassVar[Sequence[str]] = ()  # where the source is silent or wrong; shown as ours

    sheet: type[Sheet]
    spec: type[Spec]  # the proposal's numbers; its name and effect are not the system's concern
    state: type[State]
    rules: type[Rules]  # house rules
    moves: ClassVar[Sequence[Move]]
    tables: ClassVar[Mapping[str, Table]] = MappingProxyType({})

    helper: ClassVar[type[BaseHelper] | None] = None
    most_helpers: ClassVar[int] = 0
    level_input: ClassVar[str | None] = None  # the sheet's field that a level-up raises
    exclusive: ClassVar[bool] = False  # a character has one unpaused project at a time
    modifier_unit: ClassVar[str] = "the research roll"  # what a GM's modifier adds to

    # For odds: each way of making the choices, by name and in words, the default first; and the
    # sheet's fields whose changes they must follow.
    policies: ClassVar[Mapping[str, str]] = MappingProxyType({"default": ""})
    carried: ClassVar[tuple[str, ...]] = ()

    # Proposals.

    def complete(self, view: View[Sheet, Spec, State, Rules]) -> Spec:
        """The spec with whatever can be inferred filled in. Runs after each edit, and may refuse it."""
        return view.spec

    def derive(self, parent: Spec) -> dict[str, Any]:
        """The values that a proposal starts with when it builds on a known spell."""
        return parent.dump()

    def objections(self, view: View[Sheet, Spec, State, Rules]) -> list[str]:
        """Why the project may not begin. A GM can override these, so moves must cope with that."""
        return []

    def notices(self, view: View[Sheet, Spec, State, Rules]) -> list[str]:
        """Warnings and suggestions for whoever drafts or reviews the proposal."""
        return []

    def describe(self, view: View[Sheet, Spec, State, Rules]) -> Facts:
        """What follows from the proposal's numbers."""
        return []

    def spell_facts(self, spec: Spec) -> Facts:
        """What follows from them for whoever casts the spell. The spellbook shows these."""
        return []

    # A project's life. Each of these may refuse.

    def begin(self, turn: Turn[Sheet, Spec, State, Rules]) -> None:
        """Set up the state on approval, unless it came with work that was handed over. It takes no time."""
        return

    def may_pause(self, view: View[Sheet, Spec, State, Rules]) -> bool:
        """Whether the card offers a pause. `pause` says why not."""
        return True

    def pause(self, turn: Turn[Sheet, Spec, State, Rules]) -> None:
        return

    def resume(self, turn: Turn[Sheet, Spec, State, Rules]) -> None:
        return

    def abandon(self, turn: Turn[Sheet, Spec, State, Rules]) -> None:
        turn.finish(Outcome.ABANDONED, "{who} sets {spell} aside for good.")

    @abstractmethod
    def status(self, view: View[Sheet, Spec, State, Rules]) -> Status: ...

    # Characters.

    def edited(self, turn: Turn[Sheet, Spec, State, Rules], before: Sheet) -> None:
        """Follow up a change to the sheet, such as a new level."""
        return

    def lifted(self, turn: Turn[Sheet, Spec, State, Rules], mark: Mark) -> None:
        """Follow up a GM's lifting of a mark, which is already off the sheet."""
        return

    def sheet_facts(self, view: View[Sheet, Spec, State, Rules]) -> Facts:
        """What the character's card shows besides the sheet's inputs."""
        return []

    def helper_objections(self, view: View[Sheet, Spec, State, Rules], helper: Any) -> list[str]:
        return []

    def teaching_objections(self, view: View[Sheet, Spec, State, Rules]) -> list[str]:
        """Why the character in `view` cannot be taught the spell in it."""
        return []

    def known_notices(self, view: View[Sheet, Spec, State, Rules]) -> list[str]:
        """Remarks on entering the spell in `view` as one that the character already knows."""
        return []

    # Reference and odds.

    def reference(self, rules: Rules, listed: Sequence[Spell]) -> Facts:
        """Titled charts, computed from the rules. Each is shown in a fixed-width font."""
        return []

    def decide(self, view: View[Sheet, Spec, State, Rules], policy: str) -> Decision | None:
        """The move that odds assume next, or None to give up. By default, the first choice or step."""
        for kind in (Kind.AUTO, Kind.CHOICE, Kind.STEP):
            for move in self.moves:
                if move.kind is kind and not move.on_sheet and move.when(view):
                    return move, None
        return None

    def what_ifs(self, view: View[Sheet, Spec, State, Rules]) -> list[WhatIf]:
        """The options open to this character now, eight at most. `view.started` tells a draft apart."""
        return []

    # The same for every system.

    def view(self, **values: Any) -> View[Sheet, Spec, State, Rules]:
        """A view in which whatever is not given has its default."""
        for name in ("sheet", "spec", "state", "rules"):
            if name not in values:
                values[name] = getattr(self, name)()
        values.setdefault("tables", self.tables)
        return View(**values)

    def open_moves(self, view: View[Sheet, Spec, State, Rules], *, on_sheet: bool = False) -> list[Move]:
        known = view.concealed()
        return [move for move in self.moves if move.on_sheet == on_sheet and move.when(known)]


type AnySystem = System[Any, Any, Any, Any]
