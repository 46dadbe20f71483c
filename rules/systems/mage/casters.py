"""Which spells a mage, a specialist or a bard can take up."""

from bisect import bisect_right

from rules.core import Terms
from rules.systems.mage.models import School, Sheet

# The class level at which each spell level opens.
MAGE_LEVELS = (1, 3, 5, 7, 9, 12, 14, 16, 18)
BARD_LEVELS = (2, 4, 7, 10, 13, 16)

OPPOSED: dict[School, tuple[School, ...]] = {
    "abjuration": ("alteration", "illusion"),
    "alteration": ("abjuration", "necromancy"),
    "conjuration": ("divination", "invocation"),
    "divination": ("conjuration",),
    "enchantment": ("invocation", "necromancy"),
    "illusion": ("necromancy", "invocation", "abjuration"),
    "invocation": ("enchantment", "conjuration"),
    "necromancy": ("illusion", "enchantment"),
}
LESSER_DIVINATION = 4


def top_spell_level(level: int, bard: bool = False) -> int:
    return bisect_right(BARD_LEVELS if bard else MAGE_LEVELS, level)


def speciality(sheet: Sheet) -> School:
    return "none" if sheet.caster == "bard" else sheet.specialist


def class_terms(sheet: Sheet, school: School) -> Terms:
    terms = []
    if speciality(sheet) != "none":
        terms.append(("own school", 15) if school == sheet.specialist else ("outside own school", -15))
    if sheet.caster == "multi_class":
        terms.append(("multi-class", -max(0, 15 - sheet.level)))
    if sheet.caster == "bard":
        terms.append(("bard", -15))
    return terms


def beyond_reach(sheet: Sheet, spell_level: int, school: School) -> list[str]:
    """Why this character can neither research, copy nor be taught such a spell."""
    found, bard = [], sheet.caster == "bard"
    levels = BARD_LEVELS if bard else MAGE_LEVELS
    if spell_level > len(levels):
        found.append(f"Bards never cast spells above level {len(levels)}.")
    elif spell_level > top_spell_level(sheet.level, bard):
        found.append(
            f"Level {spell_level} spells open at class level {levels[spell_level - 1]}, "
            f"and this character is level {sheet.level}."
        )
    lesser_divination = school == "divination" and spell_level <= LESSER_DIVINATION
    if school in OPPOSED.get(speciality(sheet), ()) and not lesser_divination:
        found.append(f"The school of {school} is opposed to {sheet.specialist}, and closed to its specialists.")
    return found
