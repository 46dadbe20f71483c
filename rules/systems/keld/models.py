"""A Sun Keld mage, a spell's design, and the progress of its research."""

from typing import Any, Literal

from pydantic import Field

from rules.core import BaseHelper, BaseSheet, BaseState, Inputs, Named, Turn, View, field

# Ceilings for stored values, far above anything that play reaches.
MOST = 99
MOST_DIFFICULTY = 200

type Existing = Literal[
    "none", "replicate_normal", "replicate_restricted", "modify_known", "modify_standard", "modify_restricted"
]


class Sheet(BaseSheet):
    intelligence: int = field(12, "Intelligence", low=1, high=40, essential=True)
    academics: int = field(2, "Academics", low=0, high=30, essential=True)
    sorcery: int = field(5, "Sorcery", low=0, high=30, essential=True)

    wealth: int = field(6, "Wealth", low=0, high=MOST, group="Wealth and Status")
    treasure: int = field(0, "Treasure", "Its face value, in all", low=0, high=999, group="Wealth and Status")
    status: int = field(9, "Status", low=0, high=MOST, group="Wealth and Status")
    outcast: bool = field(False, "Outcast", "With no contacts, and so no Status to lose", group="Wealth and Status")

    lab: Literal["none", "basic", "lavish"] = field("basic", "Lab", group="Lab and help")
    tools: Literal["none", "mundane", "basic", "rare"] = field("mundane", "Lab tools", group="Lab and help")
    materials: Literal["none", "basic", "rare"] = field("none", "Materials", "They last one roll", group="Lab and help")
    helper: Literal["none", "servant", "wizard", "mage"] = field(
        "servant", "Helper", "A wizard or a mage stays for one roll", group="Lab and help"
    )
    servant_too: bool = field(False, "Keeps a servant too", group="Lab and help", only=("helper", "wizard", "mage"))

    library: int = field(0, "Library bonus", low=0, high=10, gm=True, group="Library and assists")
    assist_rating: int | None = field(
        None, "Assist rating", "What a wizard or mage helper adds", low=0, high=10, gm=True, group="Library and assists"
    )

    wounds: int = field(0, "Wounds", "Each takes two cycles to heal", low=0, high=MOST, group="Condition")
    distraction: Literal["none", "survival", "duties"] = field(
        "none", "Distraction", "Struggling to survive, or left with under half of each day", group="Condition"
    )

    # These are kept here so that neither a pause nor a new project resets them.
    tried: dict[str, int] = Field(default={})  # the day of the last Wealth or Status roll for each thing
    cycles: dict[str, int] = Field(default={})  # spent on each spell; in the state they would grow without end

    @property
    def skill(self) -> int:
        return self.intelligence + self.academics + self.sorcery

    @property
    def has_visitor(self) -> bool:
        """Whether a wizard or a mage is here for the next roll."""
        return self.helper in ("wizard", "mage")

    @property
    def has_servant(self) -> bool:
        return self.servant_too if self.has_visitor else self.helper == "servant"


def _named_numbers(label: str, hint: str) -> Any:
    return field((), label, hint, length=6, gm=True, group="Other keywords and compromises")


class Spec(Inputs):
    rank: int | None = field(
        None, "Rank", "Or leave it blank, and tick what the spell does afterwards", low=1, high=10, essential=True
    )
    energy_level: int | None = field(
        None, "Energy Level", "Blank to work it out from the casting", low=1, high=8, essential=True
    )
    existing: Existing = field("none", "Existing spell", "Does it replicate or modify one?", essential=True)
    difficulty_modifier: int = field(
        0,
        "Difficulty modifier",
        "The sum for keywords and compromises not listed. Higher is harder",
        low=-20,
        high=20,
        essential=True,
        gm=True,
    )

    far_reaching: bool = field(False, "Reaches past close targets", group="Limits broken")
    powerful: bool = field(False, "Large damage or a major effect", group="Limits broken")
    irresistible: bool = field(False, "Allows no resistance or defence", group="Limits broken")
    long_lasting: bool = field(False, "Lasts a long time", group="Limits broken")
    other_order: bool = field(False, "More typical of another Order", group="Limits broken")

    order: Literal["other", "black", "earth_cleric"] = field("other", "Order", group="Order and keywords")
    casting: Literal["simple", "complex", "involved", "monumental"] = field(
        "simple",
        "Casting",
        "Complex: a trance or set-up. Involved: making items. Monumental: golems, lasting change",
        group="Order and keywords",
    )
    aimed: bool = field(False, "Aimed", group="Order and keywords")
    base_range: int = field(0, "Base range", low=0, high=10_000, group="Order and keywords")
    extended: bool = field(False, "Extended with Fatigue, from 1 round", group="Order and keywords")

    low_power: int = field(
        0, "Fatigue saved", "For a very weak effect, or one that gives energy", low=0, high=30, group="Casting costs"
    )
    creation: int = field(
        0, "Fatigue added", "For creating something: up to the standard again", low=0, high=35, group="Casting costs"
    )
    challenge: int = field(
        0, "Challenge for its Rank", "Casting Difficulty: −2 simple to +2 hard", low=-2, high=2, group="Casting costs"
    )
    trade: int = field(
        0,
        "Fatigue traded away",
        "Each point adds 2 Casting Difficulty. Negative trades the other way",
        low=-5,
        high=5,
        group="Casting costs",
    )
    rank_up: bool = field(False, "Move up a Rank", "For 4 off the Casting Difficulty", group="Casting costs")

    material_focus: bool = field(False, "Needs a material focus", "−2 Research Difficulty", group="Research")
    castable: bool = field(True, "Could cast the existing spell", "It is of your Rank and Order", group="Research")
    design_only: bool = field(False, "Design only", "To hand to a mage who can research it", group="Research")

    keywords: tuple[Named, ...] = _named_numbers("Keywords: Research Difficulty", "Such as: Area 2, Touch -1")
    keyword_fatigue: tuple[Named, ...] = _named_numbers("Keywords: Fatigue", "Such as: Area 1")
    keyword_casting: tuple[Named, ...] = _named_numbers("Keywords: Casting Difficulty", "Higher is harder: Area 1")
    compromises: tuple[Named, ...] = _named_numbers("Compromises", "Each with the Difficulty it saves: Only at night 2")
    minimum_rank: int = field(1, "Lowest Rank for its keywords", low=1, high=10, gm=True, group="Keyword minimums")
    minimum_energy: int = field(
        1, "Lowest Energy Level for its keywords", low=1, high=8, gm=True, group="Keyword minimums"
    )


class State(BaseState):
    designed: bool = field(False, "Design roll passed")
    successes: int = field(0, "Total successes", low=0, high=MOST_DIFFICULTY)
    difficulty: int | None = field(None, "Difficulty now", "Blank for the design's", low=1, high=MOST_DIFFICULTY)
    design_difficulty: int | None = field(
        None, "Difficulty at the design roll", "Blank for the proposal's", low=1, high=MOST_DIFFICULTY
    )
    # A bad roll that waits to be paid for. It is an "accident" once the first effect has been chosen.
    setback: Literal["none", "failures", "fumble", "accident"] = "none"
    owed: int = 0


class Rules(Inputs):
    cycle_days: int = field(7, "Days in a cycle", low=1, high=60, unit="days", group="Cycles and dice")
    margin_step: int = field(
        5, "Margin for each further success", "And for each further failure", low=2, high=20, group="Cycles and dice"
    )


class Colleague(BaseHelper):
    """Another character, who may be called on as the mage helper."""

    status: int = field(9, "Status", low=0, high=MOST)
    rating: int = field(0, "Assist rating", low=0, high=10, essential=True, gm=True)


type V = View[Sheet, Spec, State, Rules]
type T = Turn[Sheet, Spec, State, Rules]
