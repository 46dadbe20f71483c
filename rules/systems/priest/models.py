"""A priest, the spell that is asked for, and the progress of the ritual."""

from typing import Literal

from rules.core import NAME_LENGTH, BaseHelper, BaseSheet, BaseState, Inputs, Turn, View, field
from rules.systems._review import ReviewQuestions

type God = Literal["greater", "intermediate", "lesser", "demigod", "dead"]
type Access = Literal["major", "minor", "forbidden"]

QUEST_LENGTH = 300
_STANDING = "From −20 (in disgrace) to +20 (beloved). Players never see it"


class Sheet(BaseSheet):
    level: int = field(5, "Priest level", low=1, high=40, essential=True)
    wisdom: int = field(14, "Wisdom", low=1, high=25, essential=True)
    deity: str = field("", "God's name", "Helpers must worship the same one", length=NAME_LENGTH, essential=True)
    god: God = field("lesser", "God's status", "A powerless god counts as dead", essential=True)
    standing: int = field(
        0, "Standing with the god", _STANDING, low=-20, high=20, unit="%", essential=True, secret=True
    )
    endurance: bool = field(False, "Endurance proficiency", "May rescue a failed Wisdom check", group="Endurance")
    constitution: int = field(10, "Constitution", "For the Endurance check", low=1, high=25, group="Endurance")


class Prayer(Inputs):
    spell_level: int = field(
        1, "Spell level", "It may be above what the priest can cast", low=1, high=7, essential=True
    )
    sphere: Access = field("major", "Access to its sphere", "The best, if it has several", essential=True)
    spheres: str = field("", "Sphere or spheres", "Such as Elemental Fire", length=NAME_LENGTH, group="Sphere")


class Spec(ReviewQuestions, Prayer):
    """The last base's inputs are shown first."""


class State(BaseState):
    first_days: int = field(0, "Of the first two days, done", low=0, high=2)
    phase: Literal["ritual", "answered", "quest"] = field("ritual", "Stage")
    quest: str = field("", "Quest", length=QUEST_LENGTH)


class Rules(Inputs):
    forbidden_bonus: bool = field(
        True,
        "Forbidden spheres keep the +5%",
        "As written they take −15%, and also the +5% for not being major",
        group="Spheres",
    )


class Helper(BaseHelper):
    level: int = field(1, "Priest level", low=1, high=40, essential=True)
    deity: str = field("", "God's name", length=NAME_LENGTH, essential=True)
    standing: int = field(
        0, "Standing with the god", _STANDING, low=-20, high=20, unit="%", essential=True, secret=True
    )


class Quest(Inputs):
    quest: str = field("", "What does the god ask?", "Leave it blank to have one suggested", length=QUEST_LENGTH)


type V = View[Sheet, Spec, State, Rules]
type T = Turn[Sheet, Spec, State, Rules]
