"""An AD&D mage, a proposed spell, and the progress of its research."""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from rules.core import NAME_LENGTH, BaseHelper, BaseSheet, BaseState, Inputs, Named, Turn, View, field, key
from rules.core.models import Value
from rules.systems._review import EFFECTS, ReviewQuestions

TOP_LEVEL = 9
MOST_APPRENTICES = 2
MOST_GOLD = 10_000_000
LONGEST_CASTING = 100

type School = Literal[
    "none",
    "abjuration",
    "alteration",
    "conjuration",
    "divination",
    "enchantment",
    "illusion",
    "invocation",
    "necromancy",
]
type Use = Literal["preparation", "research", "chance", "casting"]
USES: tuple[Use, ...] = get_args(Use.__value__)


def _school_name(typed: Any) -> Any:
    return key(typed).replace("evocation", "invocation") if isinstance(typed, str) else typed


def _has_a_spell_level(spell: Named) -> Named:
    if not 1 <= spell.value <= TOP_LEVEL:
        raise ValueError(f"{spell.name} needs a level from 1 to {TOP_LEVEL}.")
    return spell


type Spells = tuple[Annotated[Named, AfterValidator(_has_a_spell_level)], ...]


class Lease(Value):
    """A finished rental that waits for a GM to assess the damages."""

    owner: str
    spell: str
    deposit: int


class Shortcut(Value):
    """One use of Spell Design on a spell that is not yet found."""

    spell: str
    spell_level: int
    use: Use
    change: int
    backfired: bool


class Sheet(BaseSheet):
    level: int = field(1, "Level", "As a mage or bard", low=1, high=40, essential=True)
    intelligence: int = field(14, "Intelligence", low=1, high=25, essential=True)
    library: int = field(
        2000, "Library", "Its value: 2,000 gp reaches level 1", low=0, high=MOST_GOLD, unit="gp", essential=True
    )
    laboratory: int = field(
        1000, "Laboratory", "Its value: at least 1,000 gp to work in", low=0, high=MOST_GOLD, unit="gp", essential=True
    )
    caster: Literal["mage", "multi_class", "bard"] = field("mage", "Class", group="Training")
    specialist: School = field("none", "Specialist school", "Evokers choose invocation", group="Training")
    spell_design: bool = field(False, "Spell Design proficiency", "It takes two slots", group="Training")
    apprentices: tuple[Annotated[int, Field(ge=1, le=40)], ...] = field(
        (), "NPC apprentices' levels", "One number for each: 2, 1", length=MOST_APPRENTICES, group="Training"
    )

    # Rolls that take no time are kept here, so that starting afresh cannot roll them again.
    shortcuts: tuple[Shortcut, ...] = ()
    shortfalls: dict[str, int] = Field(default={})  # by the library's owner
    leases: tuple[Lease, ...] = ()


RESEARCH = ("kind", "research")
COPY = ("kind", "copy")
RENTED = ("rent_from", "mage", "guild", "flat")


def _plan(label: str, stakes: str) -> Any:
    return field(False, label, stakes, group="Spell Design", only=RESEARCH)


def _gm_sum(default: int, label: str, hint: str, high: int, source: str) -> Any:
    group = "Flat rates" if source == "flat" else "A greater guild"
    return field(default, label, hint, low=0, high=high, unit="gp", group=group, gm=True, only=("rent_from", source))


class Essentials(Inputs):
    spell_level: int = field(1, "Spell level", low=1, high=TOP_LEVEL, essential=True)
    school: School = field("none", "School", "It matters to specialists. Evocation is invocation", essential=True)
    kind: Literal["research", "copy"] = field(
        "research", "Research or copy", "Research a new spell, or copy one from a guild", essential=True
    )


class NewSpell(ReviewQuestions, Essentials):
    """What a spellbook keeps. The last base's inputs are shown first."""

    casting_time: int | None = field(
        None,
        "Casting time",
        "Blank for as many as the spell's level",
        low=1,
        high=LONGEST_CASTING,
        unit="segments",
        group=EFFECTS,
    )
    improves_level: int = field(
        0, "Level of the spell it improves", "0 for none", low=0, high=TOP_LEVEL, group="Origins", only=RESEARCH
    )
    other_class_level: int = field(
        0, "Its level for another class", "0 for none", low=0, high=TOP_LEVEL, group="Origins", only=RESEARCH
    )


class Spec(NewSpell):
    """The spell, and the terms on which it is sought."""

    extra_gold: int = field(
        0,
        "Extra gold",
        "+5% for each whole 1,000 gp, up to +40%",
        low=0,
        high=100_000,
        unit="gp",
        group="Extra gold",
        only=RESEARCH,
    )

    design_preparation: bool = _plan("Try to shorten preparation", "1d4 weeks fewer, or 1d6 more on a backfire")
    design_research: bool = _plan("Try to shorten research", "1d6 weeks fewer, or 2d4 more on a backfire")
    design_chance: bool = _plan("Try to raise the chance", "+15%, or −25% on a backfire")
    design_casting: bool = _plan("Try to quicken casting", "1d3 segments fewer, or 1d6 more on a backfire")

    rent_from: Literal["none", "mage", "guild", "flat"] = field(
        "none",
        "Rent from",
        "A mage, a guild, or a GM's flat rates. Then open Renting again for the terms",
        group="Renting",
        only=RESEARCH,
    )
    renting: Literal["both", "library", "laboratory"] = field("both", "What is rented", group="Renting", only=RENTED)
    owner: str = field("", "Owner's name", length=NAME_LENGTH, group="Renting", only=RENTED)
    rent_waived: bool = field(
        False, "Library rent waived", "The owner keeps the books that you buy", group="Renting", only=RENTED
    )
    owner_level: int = field(9, "Owner's level", low=1, high=40, group="Renting", only=("rent_from", "mage"))
    guild_members: int = field(50, "Mages in the guild", low=1, high=1000, group="Renting", only=("rent_from", "guild"))
    guild_extra_levels: int = field(
        0,
        "Extra library levels",
        "For a great city or mighty members",
        low=0,
        high=TOP_LEVEL,
        group="A greater guild",
        gm=True,
        only=("rent_from", "guild"),
    )
    guild_extra_laboratory: int = _gm_sum(0, "Extra laboratory", "For a great city or mighty members", 10_000, "guild")
    equipment: int = field(
        1000,
        "Equipment checked out",
        "You leave a deposit of the same value",
        low=1000,
        high=10_000,
        unit="gp",
        group="Renting",
        only=("rent_from", "flat"),
    )
    flat_library: int = _gm_sum(100_000, "Library's value", "Waterdeep's is 100,000", 1_000_000, "flat")
    flat_library_rent: int = _gm_sum(60, "Library rent a day", "Waterdeep asks 60", 10_000, "flat")
    flat_library_deposit: int = _gm_sum(0, "Library deposit", "Waterdeep asks none", 1_000_000, "flat")
    flat_equipment_rent: int = _gm_sum(1, "Rent a day for 500 gp of equipment", "Waterdeep asks 1", 1000, "flat")
    missing_schools: tuple[Annotated[School, BeforeValidator(_school_name)], ...] = field(
        (),
        "Schools that the library lacks",
        "Waterdeep's lacks divination and enchantment",
        length=8,
        group="Flat rates",
        gm=True,
        only=("rent_from", "flat"),
    )

    offer: Literal["nothing", "new_spell", "potions", "item", "scrolls", "major_item"] = field(
        "nothing", "Offer to the guild", "Then open Copying again for the details", group="Copying", only=COPY
    )
    also_wanted: Spells = field(
        (), "Other spells wanted", "Each with its level: Knock 2, Sleep 1", length=8, group="Copying", only=COPY
    )
    offered: str = field(
        "", "Spell or item offered", length=NAME_LENGTH, group="Copying", only=("offer", "new_spell", "major_item")
    )
    potions: int = field(0, "Potions", "One for each level", low=0, high=99, group="Copying", only=("offer", "potions"))
    item_xp: int = field(
        0, "Item's XP value", "200 for each level", low=0, high=100_000, group="Copying", only=("offer", "item")
    )
    scrolls: Spells = field(
        (), "Spells on the scrolls", "Each with its level: Web 2", length=8, group="Copying", only=("offer", "scrolls")
    )
    guild_has: tuple[Annotated[str, Field(max_length=NAME_LENGTH)], ...] = field(
        (),
        "Offered spells that the guild has",
        "These buy nothing",
        length=8,
        group="Copying",
        gm=True,
        only=("offer", "new_spell", "scrolls"),
    )


# Passed to `finish`, this keeps one project's rent and bargains off the spell's page.
NO_TERMS = Spec().model_dump(mode="json", exclude=set(NewSpell.model_fields))


class State(BaseState):
    phase: Literal["preparation", "research", "retrying"] = field(
        "preparation", "Phase", "Retrying follows a failed check", group="Progress"
    )
    weeks: int = field(0, "Weeks done in this phase", low=0, high=30, group="Progress")
    pledge_paid: int = field(0, "Proposal's extra gold paid", low=0, high=100_000, unit="gp", group="Progress")
    added_gold: int = field(0, "Extra gold added since", low=0, high=8000, unit="gp", group="Progress")

    preparation_change: int | None = field(None, "Change to preparation weeks", low=-4, high=6, group="Spell Design")
    research_change: int | None = field(None, "Change to research weeks", low=-6, high=8, group="Spell Design")
    chance_change: int | None = field(None, "Change to the chance", low=-25, high=15, unit="%", group="Spell Design")
    casting_change: int | None = field(None, "Change to casting segments", low=-3, high=6, group="Spell Design")
    plans_dropped: bool = field(False, "Planned uses dropped", group="Spell Design")

    shortfall: int | None = field(None, "Levels that the rented library lacks", low=0, high=2, group="Renting")
    deposit: int = field(0, "Deposit left", low=0, high=MOST_GOLD, unit="gp", group="Renting")
    moved_in: bool = field(False, "Has worked in rented rooms", group="Renting")
    owes_owner: bool = field(False, "Has used another mage's library", group="Renting")


class Rules(Inputs):
    cost_multiplier: int = field(
        10, "Weekly cost multiplier", "A week costs d10 × this × the spell's level", low=0, high=1000, group="Costs"
    )
    paid_preparation: bool = field(False, "Preparation weeks cost gold too", group="Costs")
    library_rent: int = field(5, "Library rent a day for each level", low=0, high=1000, unit="gp", group="Costs")
    copy_days: int = field(1, "Days to copy each spell level", low=0, high=30, group="Costs")


class Apprentice(BaseHelper):
    level: int = field(1, "Level", low=1, high=40)


type V = View[Sheet, Spec, State, Rules]
type T = Turn[Sheet, Spec, State, Rules]
