"""The level that a new spell's damage and origins suggest."""

import re

from rules.systems.mage.models import TOP_LEVEL, Spec

# The greatest damage dice of each spell level, from 1. Level 9 shares the last.
DAMAGE_TABLE = ("1d4+1", "2d4", "3d6", "4d4+5", "5d4+5", "6d6", "10d6", "10d8")

_DICE = re.compile(r"\b\d*d\d+(?: ?[+-] ?(?:\d*d)?\d+)*")
_TERM = re.compile(r"(-?) ?(?:(\d*)d)?(\d+)")
_PLAIN = re.compile(r"(?:\d+ ?(?:-|to) ?)?(\d+)\b")


def most_damage(damage: str) -> int | None:
    """The top of the greatest dice in the text, or else of a number or range at its start."""
    text = damage.casefold().replace("−", "-").replace("–", "-")
    if rolls := _DICE.findall(text):
        return max(
            sum(int(f"{sign}{number or 1}") * int(size) for sign, number, size in _TERM.findall(roll)) for roll in rolls
        )
    plain = _PLAIN.match(text)
    return int(plain[1]) if plain else None


_CEILINGS = [most_damage(dice) or 0 for dice in DAMAGE_TABLE]


def level_for_damage(most: int) -> int:
    return next((level for level, ceiling in enumerate(_CEILINGS, 1) if most <= ceiling), TOP_LEVEL)


def suggested_level(spec: Spec) -> tuple[int, str] | None:
    """The highest level that any guideline asks for, and why. It may be above 9."""
    guides = []
    if (most := most_damage(spec.damage) or 0) > 0:
        guides.append((level_for_damage(most), f"up to {most:,} damage"))
    if spec.improves_level:
        guides.append((spec.improves_level + 2, f"it improves a level {spec.improves_level} spell"))
    if spec.other_class_level:
        guides.append((spec.other_class_level + 1, f"it is level {spec.other_class_level} for another class"))
    return max(guides, default=None)


def levels_by_d6(damage: str) -> tuple[int, int] | None:
    """The rule of thumb for d6s: as many levels as dice, or up to two fewer."""
    dice = max(map(int, re.findall(r"(\d+)d6\b", damage.casefold())), default=0)
    return (min(TOP_LEVEL, max(1, dice - 2)), min(TOP_LEVEL, dice)) if dice > 1 else None
