"""What a player and a GM are told about a proposal for research."""

from rules.core import Facts, count, working
from rules.systems.mage import facilities, formulas
from rules.systems.mage.casters import beyond_reach, speciality
from rules.systems.mage.models import MOST_APPRENTICES, TOP_LEVEL, USES, V
from rules.systems.mage.renting import SHORTFALL_CHANCE
from rules.systems.mage.spell_design import backfired_elsewhere
from rules.systems.mage.spell_level import levels_by_d6, suggested_level

BACKFIRES_SHOWN = 3


def objections(view: V) -> list[str]:
    spec = view.spec
    found = beyond_reach(view.sheet, spec.spell_level, spec.school)
    if (reached := facilities.library_level(view)) < spec.spell_level:
        needed = facilities.LIBRARY_VALUES[spec.spell_level]
        found.append(
            f"A level {spec.spell_level} spell needs a library worth {needed:,} gp, and this one reaches "
            f"level {reached}. Buy books through a GM, or choose Renting from the menu."
        )
    if spec.rent_from == "flat" and facilities.rents_library(spec) and spec.school in spec.missing_schools:
        found.append(f"The rented library has nothing on {spec.school}. Use another.")
    if (value := facilities.laboratory_value(view)) < facilities.LEAST_LABORATORY:
        found.append(
            f"Research needs a laboratory worth {facilities.LEAST_LABORATORY:,} gp, and this one is worth "
            f"{value:,} gp. Buy apparatus through a GM, or choose Renting from the menu."
        )
    if not view.sheet.spell_design and any(getattr(spec, f"design_{use}") for use in USES):
        found.append("Short cuts need the Spell Design proficiency. Add it under Training on the sheet, or plan none.")
    if not formulas.chance(view):
        found.append("The chance of success is 0%. Raise it with extra gold, or a better library or laboratory.")
    return found


def notices(view: V) -> list[str]:
    spec = view.spec
    found = _level_notices(view) + _renting_notices(view)
    if speciality(view.sheet) != "none" and spec.school == "none":
        found.append("No school is given, so the spell counts as outside this specialist's own.")
    if idle := spec.extra_gold - min(formulas.MOST_EXTRA_GOLD, spec.extra_gold // 1000 * 1000):
        found.append(f"{idle:,} gp of the extra gold adds nothing: only whole thousands count, and eight at most.")
    if len(formulas.apprentice_levels(view)) > MOST_APPRENTICES:
        found.append("Only the two apprentices of highest level count.")
    if any(formulas.shortcut(view, use) is not None for use in USES):
        found.append("Spell Design has been tried on this spell, and its results stand.")
    if others := backfired_elsewhere(view)[-BACKFIRES_SHOWN:]:
        found.append(f"Spell Design backfired on {', '.join(others)}. To go back to such a spell, use the same name.")
    return found


def _level_notices(view: V) -> list[str]:
    spec, found = view.spec, []
    if (suggested := suggested_level(spec)) and suggested[0] > spec.spell_level:
        beyond = ", which no spell has" if suggested[0] > TOP_LEVEL else ""
        found.append(f"The guidelines suggest level {suggested[0]}{beyond}, not {spec.spell_level}. The GM decides.")
    if thumb := levels_by_d6(spec.damage):
        found.append(f"As a rule of thumb, that many d6s suit a level from {thumb[0]} to {thumb[1]}.")
    return found


def _renting_notices(view: V) -> list[str]:
    spec, found = view.spec, []
    if facilities.shortfall(view) is None:
        found.append(f"{SHORTFALL_CHANCE}% of mages' libraries prove 1 or 2 levels poorer. You look before you pay.")
    if facilities.in_mages_library(spec):
        found.append("Succeed, and you owe the owner the spell. Give up, and you owe a magic item.")
    if facilities.library_level(view) < facilities.level_of_library(view.sheet.library):
        found.append("The mage's own library is better than the rented one, which is the one that counts.")
    if facilities.laboratory_value(view) < view.sheet.laboratory:
        found.append("The mage's own laboratory is better than the rented one, which is the one that counts.")
    return found


def describe(view: V) -> Facts:
    spec, each = view.spec, view.rules.cost_multiplier * view.spec.spell_level
    facts = [
        ("Preparation", count(formulas.preparation_weeks(view), "week")),
        ("Research", f"at least {count(formulas.research_weeks(view), 'week')}, at d10 × {each:,} gp a week"),
        ("Each check", f"{formulas.chance(view)}% ({working(formulas.chance_terms(view))})"),
    ]
    if suggested := suggested_level(spec):
        facts.append(("Suggested level", f"{suggested[0]} ({suggested[1]})"))
    if facilities.rents_library(spec):
        facts.append(("Rented library", f"reaches level {facilities.library_level(view)}"))
    if facilities.rents_laboratory(spec):
        facts.append(("Rented laboratory", f"worth {facilities.laboratory_value(view):,} gp"))
    if facilities.rents(spec):
        facts.append(("Rent", f"{facilities.daily_rent(view):,} gp a day"))
        facts.append(("Deposit", f"{facilities.deposit(view):,} gp, returned less damages"))
    return facts
