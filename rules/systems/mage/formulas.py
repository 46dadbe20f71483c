"""The weeks of each phase, the chance of success and the casting time."""

from rules.core import Terms, key, total
from rules.systems.mage.casters import class_terms
from rules.systems.mage.facilities import laboratory_bonus, library_bonus
from rules.systems.mage.models import LONGEST_CASTING, MOST_APPRENTICES, Use, V

MOST_EXTRA_GOLD = 8000


def shortcut(view: V, use: Use) -> int | None:
    """What a use of Spell Design did to this spell, in this project or an earlier one. None if untried."""
    change: int | None = getattr(view.state, f"{use}_change")
    if change is not None:
        return change
    for kept in view.sheet.shortcuts:
        if kept.use == use and key(kept.spell) == key(view.name):
            # The check is easier at a lower level, so what it gained there cannot be carried up.
            return kept.change if kept.backfired or view.spec.spell_level <= kept.spell_level else 0
    return None


def apprentice_levels(view: V) -> list[int]:
    return sorted([*view.sheet.apprentices, *(helper.level for helper in view.helpers)], reverse=True)


def _weeks(view: V, base: int, use: Use) -> int:
    return max(1, base - sum(apprentice_levels(view)[:MOST_APPRENTICES]) + (shortcut(view, use) or 0))


def preparation_weeks(view: V) -> int:
    return _weeks(view, view.spec.spell_level + 1, "preparation")


def research_weeks(view: V) -> int:
    return _weeks(view, view.spec.spell_level * 2, "research")


def weeks_left(view: V) -> int:
    """Until preparation ends, or until the next check."""
    state = view.state
    if state.phase == "retrying":
        return 1
    needed = preparation_weeks(view) if state.phase == "preparation" else research_weeks(view)
    return max(0, needed - state.weeks)


def extra_gold(view: V) -> int:
    return view.spec.extra_gold + view.state.added_gold


def chance_terms(view: V) -> Terms:
    sheet, spec = view.sheet, view.spec
    return [
        ("Base", 10),
        ("Intelligence", sheet.intelligence),
        ("level", sheet.level),
        ("spell level", -2 * spec.spell_level),
        *class_terms(sheet, spec.school),
        ("library", library_bonus(view)),
        ("laboratory", laboratory_bonus(view)),
        ("extra gold", 5 * (min(MOST_EXTRA_GOLD, extra_gold(view)) // 1000)),
        ("Spell Design", shortcut(view, "chance") or 0),
        *view.gm_terms,
    ]


def chance(view: V) -> int:
    return min(100, max(0, total(chance_terms(view))))


def casting_time(view: V) -> int:
    segments = (view.spec.casting_time or view.spec.spell_level) + (shortcut(view, "casting") or 0)
    return min(LONGEST_CASTING, max(1, segments))
