"""5e one-chance learning: a single d6 decides a spell for good, and Risk buys a better roll."""

from collections.abc import Sequence
from types import MappingProxyType
from typing import Any

from rules.core import Facts, Mark, Outcome, Spell, Status, System, WhatIf, count, total, working
from rules.systems.risk import advice, flavour, household, levels, modifiers, risks, study, text
from rules.systems.risk.models import Rules, Sheet, Spec, State, T, Tutor, V


def roll_fact(view: V) -> tuple[str, str]:
    terms = modifiers.roll_terms(view)
    bonus = f"{total(terms):+}".replace("-", "−")
    return "The one roll", f"d6 {bonus}, needing {modifiers.TARGET} or more ({working(terms)})"


def risk_facts(view: V) -> Facts:
    risk = modifiers.chosen_risk(view)
    danger = f"{count(risk, 'Risk')}, {'each ' * (risk > 1)}{risks.CHANCE}% likely to come true" if risk else "no Risk"
    if risk != view.spec.risk:
        return [("Danger", f"{danger} (the proposal had {view.spec.risk})")]
    return [("Danger", danger)] if risk else []


def tutor_objections(view: V, level: int) -> list[str]:
    needed = view.sheet.level + modifiers.TUTOR_LEAD
    return [f"A tutor must be level {needed} or higher, and this one is level {level}."] if level < needed else []


class Risk(System[Sheet, Spec, State, Rules]):
    key = "risk"
    title = "5e one-chance learning"
    game = "D&D 5e"
    credit = "“Learning Spells”, Red Box of Westmarch blog, 2014"
    procedure = text.PROCEDURE
    rulings = text.RULINGS
    tables = flavour.TABLES

    sheet, spec, state, rules = Sheet, Spec, State, Rules
    moves = (
        study.study,
        study.learn_spell,
        risks.face_risk,
        study.conclude,
        study.experiment,  # before choose_risk, so that /experiment finishes any study that is left
        study.choose_risk,
        study.change_study,
        levels.draw_spell,
        levels.pick_spell,
        levels.cancel_spells,
        risks.confirm_madness,
        risks.spare_mind,
        risks.cure_addiction,
        household.pass_time,
        household.commission_lab,
    )
    helper = Tutor
    most_helpers = 1
    level_input = "level"
    exclusive = True  # so that turning to another spell interrupts Extended Study
    modifier_unit = "the one d6 roll"
    policies = MappingProxyType(
        {"default": "The study is not interrupted, and the roll is made with the Risk now set."}
    )
    carried = ("today",)  # an apprentice can be trained, or a lab arrive, before the roll

    def derive(self, parent: Spec) -> dict[str, Any]:
        """The Risk and help that went into one spell say nothing about the next."""
        return {"spell_level": parent.spell_level}

    def objections(self, view: V) -> list[str]:
        sheet, spec = view.sheet, view.spec
        found = [reason] if (reason := study.hindrance(view)) else []
        if not study.is_barred(sheet, view.name) and (barred := study.barred_lookalike(sheet, view.name)):
            found.append(f"The name is close to {barred}, which is barred. Only a GM can rule it a different spell.")
        if spec.spell_level > (top := modifiers.top_spell_level(sheet.level, view.rules)):
            found.append(f"A level {sheet.level} wizard can learn spells up to level {top}.")
        if spec.study == "extended" and not sheet.comforts:
            found.append(study.NO_COMFORTS)
        if spec.tutor_level:
            found += tutor_objections(view, spec.tutor_level)
        return found

    def notices(self, view: V) -> list[str]:
        return advice.warnings(view)

    def describe(self, view: V) -> Facts:
        # Once work has begun, `status` shows the roll.
        facts = [] if view.started else [roll_fact(view), *risk_facts(view)]
        if modifiers.uses_lab(view):
            facts.append(("Materials", f"(d4 + {view.spec.spell_level}) × {study.MATERIALS_GOLD} gp"))
        if barred := study.barred_spells(view.sheet):
            facts.append(("Barred spells", ", ".join(barred)))
        return facts

    def pause(self, turn: T) -> None:
        if modifiers.course(turn) == "extended" and turn.state.days_studied and modifiers.days_left(turn):
            turn.state.interrupted = True
            turn.note("The break costs Extended Study its +1. It counts as normal study, unless it is begun afresh.")

    def abandon(self, turn: T) -> None:
        turn.finish(Outcome.ABANDONED, "{who} sets {spell} aside without making the roll.")

    def status(self, view: V) -> Status:
        needed, left = modifiers.days_needed(view), modifiers.days_left(view)
        if left:
            coming = (
                f"{count(left, 'day')} of study, then the one roll. /experiment finishes the study and sets your Risk."
            )
        else:
            coming = "Make the one roll, or change your Risk first with /experiment. Failure bars the spell for good."
        facts = [roll_fact(view), *risk_facts(view)]
        if modifiers.is_interrupted(view):
            facts.append(("Extended Study", "Interrupted, so it gives no +1"))
        elif left and modifiers.course(view) == "extended":
            facts.append(("Extended Study", "Pausing it part-way loses its +1"))
        if warnings := advice.warnings(view):
            facts.append(("Warning", " ".join(warnings)))
        return Status(needed - left, needed, "days of study", study.hindrance(view) or coming, facts)

    def edited(self, turn: T, before: Sheet) -> None:
        household.note_new_apprentice(turn, before)
        levels.note_new_levels(turn, before)

    def lifted(self, turn: T, mark: Mark) -> None:
        if (mark.kind, mark.key) == ("affliction", household.ADDICTION):
            turn.change(withdrawal=False)

    def sheet_facts(self, view: V) -> Facts:
        sheet = view.sheet
        facts = [
            ("Proficiency", f"+{modifiers.proficiency(sheet.level)}"),
            ("Learns spells", f"up to level {modifiers.top_spell_level(sheet.level, view.rules)}"),
            *household.dates(sheet),
        ]
        if sheet.spells_due:
            facts.append(("Spells to claim", str(2 * len(sheet.spells_due) - sheet.spell_drawn)))
        if sheet.losing_mind:
            facts.append(("Madness", "Waiting for a GM to confirm it or spare the wizard"))
        return facts

    def helper_objections(self, view: V, helper: Any) -> list[str]:
        if view.spec.tutor_level:
            return ["The proposal already has a tutor, and a second adds nothing."]
        return tutor_objections(view, helper.level)

    def teaching_objections(self, view: V) -> list[str]:
        return [
            "In this game a spell cannot be taught. Research it with /research start: a lent spellbook gives +1 as "
            "a written example, and a teacher three levels higher gives +1 as a tutor."
        ]

    def known_notices(self, view: V) -> list[str]:
        if study.is_barred(view.sheet, view.name):
            return ["The wizard failed the one roll for this spell. Only a god or a Wish should undo that."]
        return []

    def reference(self, rules: Rules, listed: Sequence[Spell]) -> Facts:
        return modifiers.odds_tables(rules)

    def what_ifs(self, view: V) -> list[WhatIf]:
        return advice.what_ifs(view)


SYSTEM = Risk()
