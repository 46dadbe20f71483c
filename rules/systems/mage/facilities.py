"""Libraries and laboratories, owned or rented: what they are worth and what they cost."""

from bisect import bisect_right

from rules.core import key
from rules.systems.mage.casters import top_spell_level
from rules.systems.mage.models import TOP_LEVEL, Spec, V

# The value of a library that reaches each spell level, from 0.
LIBRARY_VALUES = (0, 2000, 4000, 8000, 14_000, 22_000, 32_000, 44_000, 58_000, 74_000)
MOST_LIBRARY_BONUS = 20
LEAST_LABORATORY = 1000
BEST_LABORATORY = 10_000
LABORATORY_DEPOSIT = 2500
LABORATORY_MATERIALS = 10


def level_of_library(value: int) -> int:
    return bisect_right(LIBRARY_VALUES, value) - 1


def rents(spec: Spec) -> bool:
    return spec.rent_from != "none" and spec.kind == "research"


def rents_library(spec: Spec) -> bool:
    return rents(spec) and spec.renting != "laboratory"


def rents_laboratory(spec: Spec) -> bool:
    return rents(spec) and spec.renting != "library"


def in_mages_library(spec: Spec) -> bool:
    return spec.rent_from == "mage" and rents_library(spec)


def owner_keeps_books(spec: Spec) -> bool:
    return spec.rent_waived and rents_library(spec)


def owner_name(spec: Spec) -> str:
    return spec.owner or ("the guild" if spec.rent_from == "guild" else "the owner")


def owner_key(spec: Spec) -> str:
    return key(spec.owner) or f"level {spec.owner_level}"


def shortfall(view: V) -> int | None:
    """The levels by which another mage's library is poorer than its owner, or None until it is seen."""
    if not in_mages_library(view.spec):
        return 0
    if view.state.shortfall is None:
        return view.sheet.shortfalls.get(owner_key(view.spec))
    return view.state.shortfall


def library_level(view: V) -> int:
    spec = view.spec
    if not rents_library(spec):
        return level_of_library(view.sheet.library)
    if spec.rent_from == "mage":
        return max(0, top_spell_level(spec.owner_level) - (shortfall(view) or 0))
    if spec.rent_from == "guild":
        return min(TOP_LEVEL, spec.guild_members // 10 + spec.guild_extra_levels)
    return level_of_library(spec.flat_library)


def falls_short(view: V) -> bool:
    """Whether the shortfall alone puts the spell out of reach. A library known to be poor was the GM's to allow."""
    return bool(shortfall(view)) and (
        library_level(view) < view.spec.spell_level <= top_spell_level(view.spec.owner_level)
    )


def laboratory_value(view: V) -> int:
    spec = view.spec
    if not rents_laboratory(spec):
        return view.sheet.laboratory
    if spec.rent_from == "mage":
        return 1000 * spec.owner_level
    if spec.rent_from == "guild":
        return 1000 * (spec.guild_members // 25) + spec.guild_extra_laboratory
    return spec.equipment


def library_bonus(view: V) -> int:
    return min(MOST_LIBRARY_BONUS, 5 * max(0, library_level(view) - view.spec.spell_level))


def laboratory_bonus(view: V) -> int:
    return min(BEST_LABORATORY, laboratory_value(view)) // 500


def daily_rent(view: V) -> int:
    spec, rent = view.spec, 0
    flat = spec.rent_from == "flat"
    if rents_library(spec) and not spec.rent_waived:
        rent += spec.flat_library_rent if flat else view.rules.library_rent * library_level(view)
    if rents_laboratory(spec):
        rent += spec.flat_equipment_rent * (spec.equipment // 500) if flat else LABORATORY_MATERIALS
    return rent


def deposit(view: V) -> int:
    spec, gold = view.spec, 0
    flat = spec.rent_from == "flat"
    if rents_library(spec):
        gold += spec.flat_library_deposit if flat else LIBRARY_VALUES[library_level(view)] // 2
    if rents_laboratory(spec):
        gold += spec.equipment if flat else LABORATORY_DEPOSIT
    return gold
