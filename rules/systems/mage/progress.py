"""What a running project's card says, and what would help it."""

from rules.core import Facts, Status, WhatIf, count
from rules.systems.mage import facilities, formulas, spell_design
from rules.systems.mage.copying import days_to_copy, gift
from rules.systems.mage.models import MOST_APPRENTICES, TOP_LEVEL, Apprentice, V
from rules.systems.mage.research import ExtraGold, add_gold, checks_stopped, room_for_gold


def status(view: V) -> Status:
    state = view.state
    if view.spec.kind == "copy":
        coming = f"Give the guild {gift(view.spec)}, and copy for {count(days_to_copy(view), 'day')}."
        spells = 1 + len(view.spec.also_wanted)
        return Status(0, spells, "spell copied" if spells == 1 else "spells copied", coming)
    preparing = state.phase == "preparation"
    needed = formulas.preparation_weeks(view) if preparing else formulas.research_weeks(view)
    done = needed if state.phase == "retrying" else min(state.weeks, needed)
    unit = f"{'week' if needed == 1 else 'weeks'} of {'preparation' if preparing else 'research'}"
    return Status(done, needed, unit, _coming(view), _facts(view))


def _coming(view: V) -> str:
    left = formulas.weeks_left(view)
    if facilities.shortfall(view) is None:
        return "Look over the rented library, before anything is paid."
    if use := spell_design.due(view):
        return f"The planned Spell Design check, to {spell_design.AIMS[use]}."
    if facilities.falls_short(view):
        return (
            f"The rented library reaches only level {facilities.library_level(view)}. Abandon the project and "
            "propose it again with another library."
        )
    if checks_stopped(view):
        return (
            "The chance is 0%, so checks have stopped. Raise it with extra gold, a better library or laboratory "
            "or a new level, or abandon the project."
        )
    if view.state.phase == "preparation":
        return f"{count(left, 'week')} of preparation, then research." if left else "Move on to research."
    check = f"a roll of {formulas.chance(view)} or less on d100 finds the spell."
    return f"{count(left, 'week')} of research, then {check}" if left else check.capitalize()


def _facts(view: V) -> Facts:
    facts = [("Chance", f"{formulas.chance(view)}%")]
    if gold := formulas.extra_gold(view):
        facts.append(("Extra gold", f"{gold:,} gp"))
    if rent := facilities.daily_rent(view):
        facts.append(("Rent", f"{rent:,} gp a day"))
    if view.state.deposit:
        facts.append(("Deposit", f"{view.state.deposit:,} gp"))
    if formulas.shortcut(view, "casting") is not None:
        facts.append(("Casting time", count(formulas.casting_time(view), "segment")))
    return facts


def what_ifs(view: V) -> list[WhatIf]:
    if view.spec.kind == "copy":
        return []
    options = [option for price, option in _purchases(view) if view.purse is None or price <= view.purse]
    # Quicker casting changes no odds but that of a backfire.
    options += [
        WhatIf(f"Use Spell Design to {spell_design.AIMS[use]}", first=(move, None))
        for use, move in spell_design.MOVES.items()
        if use != "casting" and spell_design.is_open(view, use) and use not in spell_design.planned(view)
    ]
    if len(formulas.apprentice_levels(view)) < MOST_APPRENTICES and view.state.phase != "retrying":
        options.append(WhatIf("Take on a level 1 apprentice", helpers=(Apprentice(),)))
    return options


def _purchases(view: V) -> list[tuple[int, WhatIf]]:
    """What would raise the chance, each with its price."""
    sheet, spec, found = view.sheet, view.spec, []
    if formulas.chance(view) == 100:
        return []
    if room := room_for_gold(view):
        found += [
            (gold, WhatIf(f"Add {gold:,} gp of extra gold", first=(add_gold, ExtraGold(gold=gold))))
            for gold in sorted({room % 1000 or 1000, room})
        ]
    level = max(facilities.library_level(view), spec.spell_level) + 1
    improvable = level <= TOP_LEVEL and facilities.library_bonus(view) < facilities.MOST_LIBRARY_BONUS
    if improvable and not facilities.rents_library(spec):
        value = facilities.LIBRARY_VALUES[level]
        price = value - sheet.library
        found.append((price, WhatIf(f"Buy {price:,} gp of books", sheet={"library": value}, gold=price)))
    price = min(2500, facilities.BEST_LABORATORY - sheet.laboratory)
    if price > 0 and not facilities.rents_laboratory(spec):
        better = {"laboratory": sheet.laboratory + price}
        found.append((price, WhatIf(f"Spend {price:,} gp on the laboratory", sheet=better, gold=price)))
    return found
