"""What is added to a roll: caster level, the place or site, and Aid Another."""

from rules.core import Aid, Named, Terms, key
from rules.systems.spellcraft.models import Sheet, V

MOST_ALLIES = 5
AID_DC = 10


def stage_terms(view: V) -> Terms:
    return [("caster level", view.sheet.caster_level), ("place", view.spec.place_bonus), *view.gm_terms]


def experiment_terms(view: V, site_bonus: int) -> Terms:
    return [("caster level", view.sheet.caster_level), ("site", site_bonus), *view.gm_terms]


def aid_another(view: V) -> tuple[Aid, ...]:
    level = view.sheet.caster_level
    return tuple([Aid(ally.name, ally.aid_bonus, AID_DC, aid_given(ally.caster_level, level)) for ally in view.helpers])


def aid_given(ally_level: int, researcher_level: int) -> int:
    return 2 if 2 * ally_level >= researcher_level else 1


def highest_roll(view: V, location_bonus: int) -> int:
    """A 20 with every ally's aid. Secret modifiers are left out, since players are told what is in reach."""
    level = view.sheet.caster_level
    aid = sum([aid_given(ally.caster_level, level) for ally in view.helpers])
    return 20 + level + location_bonus + aid + sum([one.value for one in view.modifiers if not one.secret])


def site_bonus(sheet: Sheet, site: str) -> int:
    return next((rated.value for rated in sheet.sites if key(rated.name) == key(site)), 0)


_UNRATED = Named(name="any unrated site", value=0)


def best_site(sheet: Sheet) -> Named:
    return max((_UNRATED, *sheet.sites), key=lambda site: site.value)
