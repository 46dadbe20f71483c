"""The characteristics table, and reading characteristics as players type them."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rules.core import BadInput, key, nearest, quoted
from rules.core.text import plain, read_number

ELEMENTS = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "sonic")
RANGES = ((0, 0), (40, 1), (120, 2))  # up to this many feet, this modifier
LONG_RANGE = 3
ELEMENT, CONFLICTING_ELEMENT = 1, 2
MATERIAL_PLANE, OTHER_PLANE = 1, 2

LONGEST_NAME = 40
LOWEST_MODIFIER, HIGHEST_MODIFIER = -20, 99
_FEET_IN_A_MILE = 5280
_NAME_AND_MODIFIER = re.compile(r"(.*?)(?:^|[ :=(]+|(?=\+))((?:[+\-−–] ?)?\d{1,9})\)?")
_NUMBER_WORDS = {"twin": 2} | {
    word: number
    for number, word in enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1)
}


class Aspect(StrEnum):
    RANGE = "range"
    ELEMENT = "element"
    ORIGIN = "origin"
    HIT_DICE = "Hit Dice"
    NUMBER = "number of creatures"
    CUSTOM = "custom"


class Characteristic(NamedTuple):
    aspect: Aspect
    name: str
    size: int = 0  # feet, Hit Dice or creatures; for an origin, its modifier
    stated: int | None = None  # a modifier typed after the name, which outranks the table's

    def __str__(self) -> str:
        return self.name if self.stated is None else f"{self.name} {self.stated:+}".strip()


@lru_cache(maxsize=4096)
def read(typed: str) -> Characteristic:
    """A row of the table, or a custom name, with or without a modifier after it; or a bare modifier."""
    typed = " ".join(typed.split())
    if found := _in_table(typed):
        return found
    match = _NAME_AND_MODIFIER.fullmatch(typed[:200])
    name, stated = (match[1], read_number(match[2])) if match else (typed, None)
    if len(name) > LONGEST_NAME:
        raise ValueError(f"{quoted(name)} is too long. A name takes up to {LONGEST_NAME} characters")
    if stated is not None and not LOWEST_MODIFIER <= stated <= HIGHEST_MODIFIER:
        raise ValueError(f"{quoted(typed)} needs a modifier from −{-LOWEST_MODIFIER} to +{HIGHEST_MODIFIER}")
    return (_in_table(name) or Characteristic(Aspect.CUSTOM, name))._replace(stated=stated)


def _in_table(name: str) -> Characteristic | None:
    words = plain(name).replace(":", "").removesuffix(".")
    if words in ("touch", "range touch", "touch range"):
        return Characteristic(Aspect.RANGE, "range touch")
    if match := re.fullmatch(r"(range ?)?(\d{1,6}) ?(ft|feet|foot|'|miles?)?( range)?", words):
        if not (match[1] or match[3] or match[4]):
            return None
        feet = min(int(match[2]) * (_FEET_IN_A_MILE if "mile" in words else 1), 999_999)
        return Characteristic(Aspect.RANGE, f"range {feet} ft" if feet else "range touch", feet)
    if (element := words.removeprefix("element ").removesuffix(" damage")) in ELEMENTS:
        return Characteristic(Aspect.ELEMENT, element)
    if re.fullmatch(r"(summon |origin )?(from )?(the )?(prime )?material( plane)?", words) and words != "material":
        return Characteristic(Aspect.ORIGIN, "summon material", MATERIAL_PLANE)
    if re.fullmatch(r"(summon|origin) (other|planar|from \D+|\D+ plane)|(an)?other plane", words):
        return Characteristic(Aspect.ORIGIN, "summon other plane", OTHER_PLANE)
    if match := re.fullmatch(r"([1-9]\d{0,2}) ?(?:hd|hit dice|hit die|levels?)( each| in all| total)?", words):
        share = "each" if match[2] in (None, " each") else "in all"
        return Characteristic(Aspect.HIT_DICE, f"{match[1]} HD {share}", int(match[1]))
    if match := re.fullmatch(rf"([1-9]\d?|{'|'.join(_NUMBER_WORDS)}) creatures?", words):
        number = _NUMBER_WORDS.get(match[1]) or int(match[1])
        return Characteristic(Aspect.NUMBER, f"{number} creature{'s' * (number > 1)}", number)
    return None


def spelt(typed: object) -> str:
    """The one spelling in which a characteristic is stored."""
    return str(read(str(typed)))


def conflict(typed: str) -> str:
    """Two elements that conflict, as "cold/fire"."""
    pair = sorted(set(re.findall(r"[a-z]+", plain(typed))) - {"and", "vs"})
    if len(pair) != 2 or not set(pair) <= set(ELEMENTS):
        raise ValueError(f"{quoted(typed)} is not a pair such as cold/fire. The elements are {', '.join(ELEMENTS)}")
    return "/".join(pair)


def table_modifier(spell: Sequence[Characteristic], position: int, conflicts: Sequence[str]) -> int:
    """What the table gives for one of a spell's characteristics. It has nothing for a custom one."""
    one = spell[position]
    match one.aspect:
        case Aspect.RANGE:
            return next((modifier for feet, modifier in RANGES if one.size <= feet), LONG_RANGE)
        case Aspect.ELEMENT:
            pairs = ("/".join(sorted((one.name, earlier.name))) for earlier in spell[:position])
            return CONFLICTING_ELEMENT if any(pair in conflicts for pair in pairs) else ELEMENT
        case Aspect.HIT_DICE if one.name.endswith("each"):
            numbers = [other.size for other in spell if other.aspect is Aspect.NUMBER]
            return one.size * (numbers[-1] if numbers else 1)
        case Aspect.NUMBER:
            return one.size - 1
    return one.size


def kept_as(name: str, lore: Mapping[str, int]) -> str | None:
    """The campaign's spelling of a custom characteristic, if it keeps one of that name."""
    return next((kept for kept in lore if key(kept) == key(name)), None)


def with_modifier(typed: str, lore: Mapping[str, int]) -> str:
    """A bare custom name takes the modifier that the campaign keeps for it."""
    one = read(typed)
    if one.aspect is not Aspect.CUSTOM or one.stated is not None:
        return typed
    if kept := kept_as(one.name, lore):
        return str(one._replace(name=kept, stated=lore[kept]))
    known = (*ELEMENTS, "range touch", "summon material", "summon other plane", *lore)
    raise BadInput(
        f"{quoted(one.name)} is not a characteristic in the table, nor one that the campaign keeps."
        f"{nearest(one.name, known)} For a new one, add its modifier: {one.name} +2. /rules has the table."
    )
