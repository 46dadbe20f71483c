"""Sun Keld: design a spell, then roll each cycle until the successes reach its Research Difficulty."""

from collections.abc import Sequence
from typing import Any

from rules.core import Decision, Facts, Move, Spell, Status, System, WhatIf, count, total
from rules.systems.keld import accidents, cards, design, flavour, outfitting, research, text
from rules.systems.keld.models import Colleague, Rules, Sheet, Spec, State, T, V


class Keld(System[Sheet, Spec, State, Rules]):
    key = "keld"
    title = "Sun Keld spell research"
    game = "Sun Keld"
    credit = "The Sun Keld role-playing game"
    procedure = text.PROCEDURE
    rulings = text.RULINGS
    policies = text.POLICIES
    tables = flavour.TABLES

    sheet, spec, state, rules = Sheet, Spec, State, Rules
    moves = (
        research.design,
        research.research,
        research.recover,
        *accidents.CHOICES,
        outfitting.buy_lab,
        outfitting.buy_tools,
        outfitting.buy_materials,
        outfitting.find_servant,
        outfitting.find_helper,
        outfitting.rate_helper,
        research.wait,
        research.hand_over,
    )
    helper = Colleague
    most_helpers = 1
    exclusive = True  # or a second project would be a way to leave an accident unpaid
    carried = ("wounds",)
    modifier_unit = "the target of each cycle's d20 research roll"

    def derive(self, parent: Spec) -> dict[str, Any]:
        """To build on a known spell is to refine it: the same design, rid of its compromises."""
        refined = {"existing": "modify_known", "castable": True, "material_focus": False, "compromises": []}
        return parent.dump() | refined | {"design_only": False}

    def objections(self, view: V) -> list[str]:
        spec, found = view.spec, []
        if not research.could_learn(view) and not spec.design_only:
            found.append(f"{_too_little_skill(view)} To design it for another mage, turn on Design only.")
        if design.rank(spec) < spec.minimum_rank:
            found.append(f"Its keywords need Rank {spec.minimum_rank} or more.")
        if design.energy_level(spec) < spec.minimum_energy:
            found.append(f"Its keywords need Energy Level {spec.minimum_energy} or more.")
        return found

    def notices(self, view: V) -> list[str]:
        found, state = design.suggestions(view.spec), view.state
        if research.must_hand_over(view):
            found.append(f"{_too_little_skill(view)} The design must be handed to another mage.")
        elif total(research.target_terms(view)) <= 1:
            found.append("Only a 1 would pass the research roll. Find better help, compromise, or redesign.")
        if state.designed:  # only a handover gives a proposal a finished design
            found.append(
                f"This design was handed over at Difficulty {design.difficulty(view)}, with "
                f"{count(state.successes, 'success', 'successes')}. Changing the design would lose that work."
            )
        if view.sheet.wounds:
            found.append(f"Research must wait for {count(view.sheet.wounds, 'wound')} to heal.")
        if view.sheet.distraction != "none":
            found.append(f"There can be no research while {cards.DISTRACTIONS[view.sheet.distraction]}.")
        return found

    def describe(self, view: V) -> Facts:
        return cards.describe(view)

    def spell_facts(self, spec: Spec) -> Facts:
        return cards.spell_facts(spec)

    def begin(self, turn: T) -> None:
        """This leaves the state alone, because a draft that was handed over brings its own."""
        turn.change(cycles=turn.sheet.cycles | {turn.name: 0})
        if not turn.sheet.outcast:
            turn.note("The Orders distrust anything new. Until {spell} works, {who} can expect cold shoulders.")

    def status(self, view: V) -> Status:
        return cards.status(view)

    def sheet_facts(self, view: V) -> Facts:
        return cards.sheet_facts(view.sheet)

    def teaching_objections(self, view: V) -> list[str]:
        return [] if research.could_learn(view) else [_too_little_skill(view)]

    def reference(self, rules: Rules, listed: Sequence[Spell]) -> Facts:
        return cards.charts()

    def decide(self, view: V, policy: str) -> Decision | None:
        state = view.state
        if state.owed:
            if policy == "accident" or state.setback == "accident":
                return _all_as_wounds(view), None
            if state.setback == "fumble":
                return accidents.give_up, None
            hopeless = total(research.target_terms(view)) - state.owed < 1
            return None if hopeless else (accidents.raise_difficulty, None)
        if not state.designed:
            return research.design, None
        if research.must_hand_over(view):
            return None
        return research.recover if view.sheet.wounds else research.research, None

    def what_ifs(self, view: V) -> list[WhatIf]:
        state, found = view.state, []
        if state.setback == "failures":
            found.append(WhatIf("Raise the Difficulty this once", first=(accidents.raise_difficulty, None)))
        if state.setback == "fumble":
            found.append(WhatIf("Accept the ruin and start again", first=(accidents.ruin, None)))
        if not view.started and not state.designed and not view.spec.material_focus:
            found.append(WhatIf("Compromise: add a material focus", spec={"material_focus": True}))
        return found + outfitting.improvements(view)


def _all_as_wounds(view: V) -> Move:
    return accidents.take_wounds if view.state.owed > 1 else accidents.take_wound


def _too_little_skill(view: V) -> str:
    return (
        f"Rank {design.rank(view.spec)} needs Intelligence + Academics + Sorcery of "
        f"{design.skill_needed(view.spec)}, and the mage has {view.sheet.skill}."
    )


SYSTEM = Keld()
