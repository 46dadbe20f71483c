"""A d20 spellcaster and their allies, a spell's recipe, and the progress of its research."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator

from rules.core import NAME_LENGTH, BaseHelper, BaseSheet, BaseState, Inputs, Named, Turn, View, field
from rules.systems.spellcraft.characteristics import conflict, spelt

MOST_CHARACTERISTICS = 30
MOST_SITES = 10
HIGHEST_CASTER_LEVEL = 40
HIGHEST_BONUS = 20

# Characteristics are kept as text, which is quick to compare: odds look a recipe up at every roll.
type Recipe = tuple[Annotated[str, BeforeValidator(spelt)], ...]


class Sheet(BaseSheet):
    caster_level: int = field(
        1, "Caster level", "0 for an ally who casts no spells", low=0, high=HIGHEST_CASTER_LEVEL, essential=True
    )
    sites: tuple[Named, ...] = field(
        (),
        "Rated experiment sites",
        "Each with its bonus: Old quarry 2, The inn −1",
        length=MOST_SITES,
        gm=True,
        group="Sites",
    )


class Spec(Inputs):
    characteristics: Recipe = field(
        ("range touch",),
        "Characteristics, in order",
        "Such as: range 40 ft, cold, summon material, 3 HD, 3 creatures, Exploding +3",
        length=MOST_CHARACTERISTICS,
        essential=True,
    )
    spell_level: int = field(1, "Spell level", "Suggests the Master Experiment's DC", low=0, high=9, essential=True)
    master_dc: int | None = field(
        None,
        "Master Experiment DC",
        "The DC of using the spell in combat. Blank for 15 + its level",
        low=1,
        high=100,
        essential=True,
        gm=True,
    )
    place: str = field(
        "", "Place of research", "A library or tower, for a GM to rate", length=NAME_LENGTH, group="Place"
    )
    place_bonus: int = field(
        0, "Place's bonus", "Added to stage rolls", low=-HIGHEST_BONUS, high=HIGHEST_BONUS, gm=True, group="Place"
    )
    two_rolls: bool = field(False, "Two stage rolls a day", gm=True, group="Place")
    best_of_two: bool = field(False, "Each stage roll is the better of two", gm=True, group="Place")
    builds_on: Recipe = field(
        (),
        "Characteristics already worked out",
        "Those of the finished spell that this one builds on. They take no stages",
        length=MOST_CHARACTERISTICS,
        gm=True,
        group="Basis",
    )


class State(BaseState):
    stages: int = field(0, "Stages done", low=0, high=MOST_CHARACTERISTICS)
    untested: bool = field(False, "The last three still need their experiment", "Counts after stage 3, 6, 9 and so on")
    second_roll: bool = field(False, "Has today's second roll in hand")
    lead: Literal["none", "found", "followed", "confirmed"] = field("none", "Lead on the next stage")
    followed_by: str = ""  # how the player says the lead was followed, for the GM who judges it


class Rules(Inputs):
    lead_margin: int = field(
        2,
        "Miss that leaves a lead",
        "A stage missed by this much or less. 0 for no leads",
        low=0,
        high=10,
        group="Leads",
    )
    conflicts: tuple[Annotated[str, AfterValidator(conflict)], ...] = field(
        ("cold/fire", "necrotic/radiant"),
        "Elements that conflict",
        "In pairs: cold/fire, necrotic/radiant",
        length=15,
        group="Elements",
    )


class Ally(BaseHelper):
    caster_level: int = field(0, "Caster level", low=0, high=HIGHEST_CASTER_LEVEL)
    aid_bonus: int = field(
        0, "Aid Another bonus", "Your bonus in the skill that you help with", low=-5, high=60, essential=True
    )


type V = View[Sheet, Spec, State, Rules]
type T = Turn[Sheet, Spec, State, Rules]
