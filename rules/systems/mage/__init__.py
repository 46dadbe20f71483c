"""AD&D 2e mage research: weeks of preparation and paid study, then a percentile check each week."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from rules.core import Decision, Facts, Spell, Status, System, WhatIf
from rules.systems.mage import copying, flavour, progress, purchases, renting, research, review, spell_design, text
from rules.systems.mage.casters import OPPOSED, beyond_reach, top_spell_level
from rules.systems.mage.facilities import LIBRARY_VALUES, level_of_library
from rules.systems.mage.formulas import chance
from rules.systems.mage.models import MOST_APPRENTICES, TOP_LEVEL, Apprentice, Rules, Sheet, Spec, State, T, V
from rules.systems.mage.spell_level import DAMAGE_TABLE, most_damage


class Mage(System[Sheet, Spec, State, Rules]):
    key = "mage"
    title = "AD&D 2e mage research"
    game = "AD&D 2e"
    credit = "Bobby Nichols, rec.games.frp.archives, 1995"
    procedure = text.PROCEDURE
    rulings = text.RULINGS
    tables = flavour.TABLES

    sheet, spec, state, rules = Sheet, Spec, State, Rules
    moves = (
        renting.inspect_library,
        spell_design.planned_shortcut,
        research.prepare,
        research.research,
        copying.copy,
        research.add_gold,
        *spell_design.MOVES.values(),
        spell_design.drop_plans,
        renting.settle_rental,
        purchases.buy_books,
        purchases.equip_laboratory,
    )
    helper = Apprentice
    most_helpers = MOST_APPRENTICES
    level_input = "level"
    modifier_unit = "the percent chance of each research check"
    policies = MappingProxyType(
        {
            "default": "The library stays as it is today, no more gold is added, and Spell Design is used only as "
            "planned. The mage gives up only at a chance of 0, or if a rented library proves too poor."
        }
    )

    def derive(self, parent: Spec) -> dict[str, Any]:
        """To build on a known spell is to improve it. How it was paid for does not carry over."""
        level = parent.spell_level
        return {"spell_level": min(TOP_LEVEL, level + 2), "school": parent.school, "improves_level": level}

    def objections(self, view: V) -> list[str]:
        return copying.objections(view) if view.spec.kind == "copy" else review.objections(view)

    def notices(self, view: V) -> list[str]:
        return copying.notices(view) if view.spec.kind == "copy" else review.notices(view)

    def describe(self, view: V) -> Facts:
        return copying.describe(view) if view.spec.kind == "copy" else review.describe(view)

    def abandon(self, turn: T) -> None:
        renting.move_out(turn, succeeded=False)
        super().abandon(turn)

    def status(self, view: V) -> Status:
        return progress.status(view)

    def sheet_facts(self, view: V) -> Facts:
        sheet = view.sheet
        top, level = top_spell_level(sheet.level, sheet.caster == "bard"), level_of_library(sheet.library)
        reach = f"level {level} spells" if level else "no spells"
        if level < TOP_LEVEL:
            reach += f"; {LIBRARY_VALUES[level + 1] - sheet.library:,} gp more for level {level + 1}"
        facts = [("Casts", f"spells up to level {top}" if top else "no spells yet"), ("Library reaches", reach)]
        if sheet.leases:
            first, *later = sheet.leases
            more = f", then {len(later)} more" if later else ""
            facts.append(("Rental to settle", f"{first.deposit:,} gp left with {first.owner} for {first.spell}{more}"))
        return facts

    def helper_objections(self, view: V, helper: Apprentice) -> list[str]:
        if view.spec.kind == "copy":
            return ["Copying from a guild is work for one pen."]
        if len(view.sheet.apprentices) + sum(other is not helper for other in view.helpers) >= MOST_APPRENTICES:
            return ["A mage has two apprentices at most, counting the NPCs on their sheet. One must leave first."]
        return []

    def teaching_objections(self, view: V) -> list[str]:
        return beyond_reach(view.sheet, view.spec.spell_level, view.spec.school)

    def reference(self, rules: Rules, listed: Sequence[Spell]) -> Facts:
        libraries = [
            f"{level:>5} {value:>7,} {level * rules.library_rent:>5,} {value // 2:>7,}"
            for level, value in enumerate(LIBRARY_VALUES[1:], 1)
        ]
        damage = [
            f"{level if level < len(DAMAGE_TABLE) else f'{level}–{TOP_LEVEL}':>5}  {dice:<6} {most_damage(dice):>4}"
            for level, dice in enumerate(DAMAGE_TABLE, 1)
        ]
        opposed = [f"{school.title()}\n  {', '.join(others)}" for school, others in OPPOSED.items()]
        return [
            ("Libraries, in gp, with rent by the day", "\n".join(["Level   Value  Rent Deposit", *libraries])),
            ("Damage by spell level", "\n".join(["Level  Dice   Most", *damage])),
            ("Opposed schools", "\n".join(opposed)),
        ]

    def decide(self, view: V, policy: str) -> Decision | None:
        hopeless = view.spec.kind == "research" and not chance(view) and "chance" not in spell_design.planned(view)
        return None if hopeless else super().decide(view, policy)

    def what_ifs(self, view: V) -> list[WhatIf]:
        return progress.what_ifs(view)


SYSTEM = Mage()
