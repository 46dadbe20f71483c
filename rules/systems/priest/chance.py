"""The daily chance that the god answers."""

from rules.core import Terms, total
from rules.systems.priest.models import Helper, V

BASE_CHANCE = 30
SPELL_LEVELS_OPEN_AT = (1, 3, 5, 7, 9, 11, 14)
FORBIDDEN_SPHERE = -15
MAJOR_ACCESS = 10
NO_MAJOR_ACCESS = 5
EACH_LEVEL_BELOW = 5
EACH_LEVEL_ABOVE = -10
GOD_STATUS = {"greater": 10, "intermediate": 5, "lesser": 0, "demigod": -5, "dead": -15}


def top_spell_level(level: int) -> int:
    return sum(level >= opens for opens in SPELL_LEVELS_OPEN_AT)


def sphere_modifier(view: V) -> int:
    if view.spec.sphere == "forbidden":
        return FORBIDDEN_SPHERE + (NO_MAJOR_ACCESS if view.rules.forbidden_bonus else 0)
    return MAJOR_ACCESS if view.spec.sphere == "major" else NO_MAJOR_ACCESS


def level_modifier(level: int, spell_level: int) -> int:
    spare = top_spell_level(level) - spell_level
    return spare * EACH_LEVEL_BELOW if spare >= 0 else -spare * EACH_LEVEL_ABOVE


def assistance(helper: Helper, spell_level: int) -> int:
    """A tenth of the helper's own chance, without the sphere or the god's status."""
    return max(0, (BASE_CHANCE + level_modifier(helper.level, spell_level) + helper.standing) // 10)


def answer_terms(view: V) -> Terms:
    sheet, spec = view.sheet, view.spec
    return [
        ("Base", BASE_CHANCE),
        (f"{spec.sphere} sphere", sphere_modifier(view)),
        ("spell level", level_modifier(sheet.level, spec.spell_level)),
        ("standing", sheet.standing),
        ("god's status", GOD_STATUS[sheet.god]),
        ("helpers", sum(assistance(helper, spec.spell_level) for helper in view.helpers)),
        *view.gm_terms,
    ]


def known_chance(view: V) -> int:
    """The chance as a player may know it, with every standing and secret modifier taken as 0."""
    return min(100, max(0, total(answer_terms(view.concealed()))))
