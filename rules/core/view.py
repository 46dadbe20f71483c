"""Everything that a rule may read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.core.inputs import Inputs
from rules.core.models import BaseSheet, BaseState, Modifier, Spell, Table

type Terms = list[tuple[str, int]]


@dataclass(slots=True)
class View[Sheet: BaseSheet, Spec: Inputs, State: BaseState, Rules: Inputs]:
    """A character and a project. A draft has the default state; a sheet move, the default spec too."""

    sheet: Sheet
    spec: Spec
    state: State
    rules: Rules
    name: str = ""
    started: bool = False
    helpers: tuple[Any, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    days_in_hand: int | None = None  # None where time is free
    purse: int | None = None  # None where gold is only tallied
    # The next two are loaded for proposals and for moves with `needs_spells`; elsewhere they are empty.
    known: tuple[Spell, ...] = ()
    listed: tuple[Spell, ...] = ()
    lore: Mapping[str, int] = field(default_factory=dict)  # what the campaign keeps from `Turn.remember`
    tables: Mapping[str, Table] = field(default_factory=dict)
    seed: str = ""  # orders this character's flavour lines

    @property
    def gm_terms(self) -> Terms:
        """The GM's modifiers, to add to the terms of the main check."""
        return [(modifier.name, modifier.value) for modifier in self.modifiers]

    def concealed(self) -> Self:
        """The same view as a player may know it: every secret is neutral."""
        return replace(
            self,
            sheet=self.sheet.concealed(),
            spec=self.spec.concealed(),
            state=self.state.concealed(),
            helpers=tuple(helper.concealed() for helper in self.helpers),
            modifiers=tuple(modifier for modifier in self.modifiers if not modifier.secret),
        )


type AnyView = View[Any, Any, Any, Any]


def total(terms: Terms) -> int:
    return sum([value for _, value in terms])


def working(terms: Terms) -> str:
    """Terms as a player reads them: "Skill 15, Magery +2". Later terms of 0 are left out."""
    first = [f"{name} {value}" for name, value in terms[:1]]
    return ", ".join(first + [f"{name} {value:+}" for name, value in terms[1:] if value]).replace(" -", " −")
