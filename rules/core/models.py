"""The values that every system shares, and the bases of those it defines for itself."""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from rules.core.inputs import NAME_LENGTH, Inputs, field


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Mark(Value):
    """A lasting consequence. Only a GM, or the system's own rules, lifts one."""

    kind: Literal["bar", "debt", "affliction"]
    text: str
    key: str = ""  # what the rules look for: a barred spell's `key(name)`, or "addiction"
    level: int = 0


class BaseSheet(Inputs):
    """A character's statistics, and all that outlives a project."""

    marks: tuple[Mark, ...] = ()
    today: int = 0  # the days of game time that this character has spent
    told: dict[str, int] = Field(default={})  # lines used from each table, so that none repeats early


class BaseState(Inputs):
    """A project's progress. Label the fields that a GM may set on a project that is part-way.

    Odds merge equal states, so keep values hashable and bounded, and leave running totals out.
    """

    model_config = ConfigDict(frozen=False)


class BaseHelper(Inputs):
    """Another character who assists. Inputs that share a name with their sheet are read from it."""

    name: str = "A helper"
    how: str = field("", "How do you help?", length=100)


class Modifier(Value):
    """A GM's named bonus or penalty to a project's main check. Higher is better for the player."""

    name: str = Field(min_length=1, max_length=NAME_LENGTH)
    value: int = Field(ge=-100, le=100)
    secret: bool = False


class Spell(Value):
    """A spell in a spellbook or on the campaign's list. `values` are inputs of the system's spec."""

    name: str
    effect: str = ""
    values: dict[str, Any] = Field(default={})


class Table(Value):
    """Lines of flavour. A campaign may replace a mishap table's lines with its own."""

    title: str
    lines: tuple[str, ...]
    mishap: bool = True
