"""A wizard, the spell to be learned, and the progress of its study."""

from typing import Literal

from rules.core import NAME_LENGTH, REQUIRED, BaseHelper, BaseSheet, BaseState, Inputs, Mark, Turn, View, field

type Study = Literal["normal", "rushed", "extended"]
type Apprentice = Literal["none", "new", "trained"]
type Alignment = Literal[
    "lawful_good", "neutral_good", "chaotic_good",
    "lawful_neutral", "neutral", "chaotic_neutral",
    "lawful_evil", "neutral_evil", "chaotic_evil",
]  # fmt: skip

MOST_RISK = 20
MOST_GOLD = 10_000_000
LAB_GOLD = 2_000
WEEK, MONTH, YEAR = 7, 30, 360

_STUDY = "Normal: a week. Rushed: a day, at −1. Extended: a month for each spell level, at +1"
_RISK = "Each point adds 1 to the roll, and brings a 50% chance of a disaster"


class Sheet(BaseSheet):
    level: int = field(5, "Wizard level", low=1, high=20, essential=True)
    constitution: int = field(10, "Constitution", "Sets the cost of an addiction", low=1, high=30, essential=True)
    charisma: int = field(10, "Charisma", "A mutation lowers it", low=1, high=30, essential=True)
    alignment: Alignment = field("neutral", "Alignment", essential=True)

    laboratory: int = field(
        0, "Lab equipment", "2,000 gp makes a lab", low=0, high=MOST_GOLD, unit="gp", group="Lab and library"
    )
    library: int = field(
        0,
        "Library",
        "Gives +1 with 1,000 gp for each spell level",
        low=0,
        high=MOST_GOLD,
        unit="gp",
        group="Lab and library",
    )
    spellbooks: int = field(
        0, "Other wizards' spellbooks", "Each adds 500 gp to the library", low=0, high=1000, group="Lab and library"
    )
    library_nearby: bool = field(
        False, "Library kept near the experiments", "If so, an explosion destroys it", group="Lab and library"
    )

    apprentice: Apprentice = field(
        "none", "Apprentice", "A new one gives −1, and after six months is trained and gives +1", group="Household"
    )
    comforts: bool = field(True, "Private room and a servant", "Extended Study needs both", group="Household")
    withdrawal: bool = field(
        False, "In withdrawal", "An addict who goes without pays nothing, and rolls at −4", group="Addiction"
    )

    # Dates, on the same clock as `today`.
    apprentice_came: int = 0
    apprentice_leaves: int | None = None  # None until it is rolled
    lab_due: int | None = None

    spells_due: tuple[int, ...] = ()  # the levels gained whose two spells are not yet taken
    spell_drawn: bool = False  # for the first of those levels
    claimed_to: int = 0  # levels up to this one give no more spells if they are lost and regained
    losing_mind: bool = False

    def marked(self, kind: str, key: str) -> Mark | None:
        return next((mark for mark in self.marks if mark.kind == kind and mark.key == key), None)


class Spec(Inputs):
    spell_level: int = field(1, "Spell level", low=1, high=9, essential=True)
    study: Study = field("normal", "Study", _STUDY, essential=True)
    risk: int = field(0, "Risk", _RISK, low=0, high=MOST_RISK, essential=True)

    lab: bool = field(
        False,
        "Use the lab and materials",
        "+1 if your sheet has a lab. Materials cost (d4 + spell level) × 100 gp",
        group="Workplace",
    )
    written_copy: bool = field(False, "Written example at hand", "+1, from a scroll or spellbook", group="Workplace")
    surroundings: Literal["wilderness", "populated", "corpses"] = field(
        "wilderness", "Surroundings", "They decide what a Defilement does", group="Workplace"
    )

    familiar: bool = field(False, "A familiar assists", "+1, and you owe it a favour", group="Assistance")
    outsider: bool = field(
        False, "An outsider assists", "+1 from a demon or the like, for a favour", group="Assistance"
    )
    tutor_level: int = field(
        0,
        "Tutor's level",
        "+1 if at least 3 above yours, for a steep favour. 0 for no tutor",
        low=0,
        high=40,
        group="Assistance",
    )


class State(BaseState):
    days_studied: int = field(0, "Days studied", low=0, high=9 * MONTH)
    study: Study | None = field(None, "Study, if changed since the proposal")
    risk: int | None = field(None, "Risk, if changed since the proposal", low=0, high=MOST_RISK)
    interrupted: bool = field(False, "Extended Study was interrupted")
    materials_paid: bool = field(False, "Materials are paid for")

    last_studied: int | None = None  # the sheet's `today`, while an Extended Study is part-way
    favours_owed: tuple[str, ...] = ()
    # These two are not labelled, so that no edit can come between the roll and its consequences.
    learned: bool | None = None
    risks_left: int = 0


class Rules(Inputs):
    bx: bool = field(False, "B/X spell levels", "Spell levels stop at 6, which opens at level 11", group="Edition")


class Tutor(BaseHelper):
    level: int = field(8, "Wizard level", "At least 3 above the researcher's", low=1, high=40, essential=True)


class ChosenRisk(Inputs):
    risk: int | None = field(None, "Risk", _RISK, low=0, high=MOST_RISK)


class ChosenStudy(Inputs):
    study: Study = field(REQUIRED, "Study", _STUDY)


class Days(Inputs):
    days: int = field(REQUIRED, "Days spent away from research", low=1, high=10 * YEAR, unit="days")


class Pick(Inputs):
    spell: str = field(REQUIRED, "Spell", length=NAME_LENGTH)
    spell_level: int = field(1, "Spell level", "Only needed if it is not on the campaign's list", low=1, high=9)


class Cure(Inputs):
    drain: bool = field(True, "Drain 1d2 levels", "Restoration does. Say no for some greater healing")


type V = View[Sheet, Spec, State, Rules]
type T = Turn[Sheet, Spec, State, Rules]
