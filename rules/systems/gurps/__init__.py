"""GURPS Theoretical Magery: weekly skill rolls until the successes reach the spell's modifier."""

from collections.abc import Sequence
from typing import Any

from rules.core import Facts, Spell, Status, System, WhatIf, count, total, working
from rules.systems.gurps import text
from rules.systems.gurps.models import Rules, Sheet, Spec, State, T, V
from rules.systems.gurps.research import (
    FIRST_WEEKS,
    LOWEST_TARGET,
    MAIN,
    is_main,
    research,
    same_school,
    successes_needed,
    target_terms,
    theory,
)

STARTING_SPELL_LIMIT = 3
ADD_SCHOOL = "Add it under Schools, from /character show."


class Gurps(System[Sheet, Spec, State, Rules]):
    key = "gurps"
    title = "GURPS Theoretical Magery"
    game = "GURPS"
    credit = "The York campaign's house rules"
    procedure = text.PROCEDURE
    rulings = text.RULINGS
    tables = text.TABLES

    sheet, spec, state, rules = Sheet, Spec, State, Rules
    moves = (research,)
    exclusive = True  # research is all that the mage does, so turning to another spell is a break
    modifier_unit = "the target of the weekly 3d6 roll"

    def derive(self, parent: Spec) -> dict[str, Any]:
        """To build on a known spell is to translate it."""
        return parent.dump() | {"school": "", "translated_from": parent.school or MAIN}

    def complete(self, view: V) -> Spec:
        """A translation out of the main school has only one place to go, if the mage has only one other."""
        sheet, spec = view.sheet, view.spec
        leaving_main = spec.translated_from and is_main(sheet, spec.translated_from)
        if leaving_main and not spec.school and len(sheet.schools) == 1:
            return spec.model_copy(update={"school": sheet.schools[0].name})
        return spec

    def objections(self, view: V) -> list[str]:
        spec, found = view.spec, []
        if view.sheet.magery < spec.magery_required:
            found.append(f"The spell requires Magery {spec.magery_required}, and the mage has {view.sheet.magery}.")
        if theory(view.sheet, spec.school) is None:
            found.append(f"The mage has no Theoretical Magery in {spec.school}. {ADD_SCHOOL}")
        elif (target := total(target_terms(view))) < LOWEST_TARGET:
            found.append(f"The target is {target}, and one under {LOWEST_TARGET} cannot be tried.")
        if spec.translated_from:
            if theory(view.sheet, spec.translated_from) is None:
                found.append(f"Translating needs Theoretical Magery in {spec.translated_from} too. {ADD_SCHOOL}")
            elif not view.sheet.schools:
                found.append(f"Translating needs Theoretical Magery in a second school. {ADD_SCHOOL}")
            elif same_school(view.sheet, spec.translated_from, spec.school):
                found.append("A translation needs another school. Name it under School, in this card's menu.")
        return found

    def describe(self, view: V) -> Facts:
        terms = target_terms(view)
        facts = [
            ("Spell modifier", str(view.spec.modifier)),
            ("Weekly roll", f"3d6, {total(terms)} or less ({working(terms)})"),
        ]
        # Once work has begun, the progress bar shows the successes.
        return facts if view.started else [*facts, ("Successes needed", str(successes_needed(view)))]

    def pause(self, turn: T) -> None:
        if turn.state.weeks >= FIRST_WEEKS:
            turn.state.ramping_up = True
            turn.note("Coming back will take a week of ramping up.")
        elif turn.state.weeks:
            turn.state.weeks = 0
            turn.note("The first three weeks must be unbroken, so they will start again.")

    def status(self, view: V) -> Status:
        target, state = total(target_terms(view)), view.state
        if target < LOWEST_TARGET:
            coming = f"A target of {target} cannot be tried. It must be raised to {LOWEST_TARGET} or more."
        elif state.ramping_up:
            coming = "A week of ramping up after the break, with no roll."
        elif state.weeks < FIRST_WEEKS - 1:
            coming = f"{count(FIRST_WEEKS - state.weeks, 'unbroken week')} of study, then 3d6 for {target} or less."
        else:
            coming = f"A week's work, then 3d6 for {target} or less."
        # An edit can lower the goal to what is already won, but only a roll ends the work.
        return Status(state.successes, max(successes_needed(view), state.successes + 1), "successes", coming)

    def known_notices(self, view: V) -> list[str]:
        if view.spec.modifier <= STARTING_SPELL_LIMIT:
            return []
        return [
            f"Its modifier is {view.spec.modifier}. A new character's spells should not pass "
            f"{STARTING_SPELL_LIMIT}, unless a GM makes an exception."
        ]

    def reference(self, rules: Rules, listed: Sequence[Spell]) -> Facts:
        rows = [f"{Spec.model_validate(spell.values).modifier:>8}  {spell.name}" for spell in listed]
        chart = "\n".join(["Modifier  Spell", *rows]) if rows else "Empty until a GM uses /gm spells."
        return [("Spell research modifier chart", chart)]

    def what_ifs(self, view: V) -> list[WhatIf]:
        sheet = view.sheet
        schools = tuple(school.model_copy(update={"value": school.value + 1}) for school in sheet.schools)
        return [
            WhatIf("Raise Theoretical Magery by 1", sheet={"theory": sheet.theory + 1, "schools": schools}),
            WhatIf("Raise Magery by 1", sheet={"magery": sheet.magery + 1}),
        ]


SYSTEM = Gurps()
