"""A GURPS mage, a spell, and the progress of its research."""

from rules.core import NAME_LENGTH, BaseSheet, BaseState, Inputs, Named, Turn, View, field


class Sheet(BaseSheet):
    theory: int = field(14, "Theoretical Magery", "In the main school, without Magery", low=0, high=40, essential=True)
    magery: int = field(1, "Magery", low=0, high=10, essential=True)
    main_school: str = field("", "Main school", "Its name, if you have others", length=NAME_LENGTH, group="Schools")
    schools: tuple[Named, ...] = field(
        (),
        "Other schools",
        "Each with its Theoretical Magery: Runic 12, Druidic 10",
        length=10,
        group="Schools",
    )
    study_hours: int = field(0, "Hours toward a study point", low=0, high=399, gm=True, group="Study")
    study_points: int = field(0, "Study points earned", low=0, high=100_000, gm=True, group="Study")


class Spec(Inputs):
    prerequisites: int = field(
        0, "Prerequisites", "Spells ahead of it on the shortest chain", low=0, high=40, essential=True
    )
    magery_required: int = field(0, "Magery required", low=0, high=10, essential=True)
    very_hard: bool = field(False, "Very Hard", essential=True)
    school: str = field("", "School", "Blank for the mage's main school", length=NAME_LENGTH, group="School")
    translated_from: str = field(
        "",
        "Translated from",
        "The school in which the mage knows it",
        length=NAME_LENGTH,
        gm=True,
        group="School",
    )

    @property
    def modifier(self) -> int:
        return self.prerequisites + 2 * self.magery_required + self.very_hard


class State(BaseState):
    weeks: int = field(0, "Opening weeks done, of three", low=0, high=3)
    successes: int = field(0, "Successes", low=0, high=100)
    ramping_up: bool = field(False, "Owes a week of ramping up")


class Rules(Inputs):
    """The text leaves nothing for a campaign to tune."""


type V = View[Sheet, Spec, State, Rules]
type T = Turn[Sheet, Spec, State, Rules]
