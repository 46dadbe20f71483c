"""AD&D 2e priestly ritual: days of prayer and sacrifice, until the god answers or the priest gives way."""

from types import MappingProxyType
from typing import Any

from rules.core import Decision, Facts, Outcome, Refusal, Status, System, WhatIf, count, key, total, working
from rules.systems.priest import text
from rules.systems.priest.chance import SPELL_LEVELS_OPEN_AT, answer_terms, known_chance, top_spell_level
from rules.systems.priest.models import Helper, Rules, Sheet, Spec, State, T, V
from rules.systems.priest.ritual import (
    SACRIFICE_GOLD,
    bar_on,
    complete_quest,
    grant,
    is_answered,
    is_questing,
    pray,
    report_quest,
    set_quest,
    wisdom_terms,
)

STAGES = 4  # the first day, the second, the answer and the grant
BEFORE_STANDING = "not counting standing with the god"


def daily_cost(view: V) -> str:
    return f"d6 × {SACRIFICE_GOLD * view.spec.spell_level} gp"


class Priest(System[Sheet, Spec, State, Rules]):
    key = "priest"
    title = "AD&D 2e priestly ritual"
    game = "AD&D 2e"
    credit = "Bobby Nichols, rec.games.frp.archives, 1995"
    procedure = text.PROCEDURE
    rulings = text.RULINGS
    tables = text.TABLES

    sheet, spec, state, rules = Sheet, Spec, State, Rules
    moves = (pray, grant, set_quest, report_quest, complete_quest)
    helper = Helper
    most_helpers = 10
    level_input = "level"
    exclusive = True
    modifier_unit = "the daily percent chance of an answer"
    policies = MappingProxyType(
        {"default": "The priest prays until answered or broken, and the spell is granted. A quest adds no time."}
    )

    def objections(self, view: V) -> list[str]:
        found = self.teaching_objections(view)
        if not known_chance(view):
            found.append(
                "Unless the god's favour helps, there is no chance of an answer. Ask for a lower level of spell."
            )
        return found

    def notices(self, view: V) -> list[str]:
        found, top = [], top_spell_level(view.sheet.level)
        if view.spec.spell_level > top:
            found.append(f"The priest casts spells up to level {top}. Each level beyond takes 10% off the chance.")
        if view.spec.sphere == "forbidden":
            found.append("The god does not allow the priest this sphere, and is less likely to answer.")
        if total(wisdom_terms(view)) < 1:
            found.append("The Wisdom check cannot be passed, so praying past the second day will bar the spell.")
        return found

    def describe(self, view: V) -> Facts:
        wisdom = wisdom_terms(view)
        rescue = "; Endurance may earn a second try" if view.sheet.endurance else ""
        answer = f"{known_chance(view)}% a day ({working(answer_terms(view.concealed()))}), {BEFORE_STANDING}"
        facts = [("Sacrifices", f"{daily_cost(view)} a day"), ("Chance of an answer, from day 2", answer)]
        check = ("Wisdom check, from day 3", f"{total(wisdom)} or less on d20 ({working(wisdom)}){rescue}")
        return [check] if view.started else [*facts, check]  # afterwards the status shows the rest

    def may_pause(self, view: V) -> bool:
        return is_questing(view)

    def pause(self, turn: T) -> None:
        if is_answered(turn):
            raise Refusal("The god has answered, so there is nothing to pause. A GM grants the spell or sets a quest.")
        if not self.may_pause(turn):
            raise Refusal("A ritual cannot be paused. Go on with /pray, or use /research abandon, which bars nothing.")

    def abandon(self, turn: T) -> None:
        turn.finish(Outcome.ABANDONED, "{who} stops seeking {spell}, and is free to ask for it another time.")

    def status(self, view: V) -> Status:
        state = view.state
        if state.phase == "ritual":
            coming = (
                "The first day of the ritual. No answer can come yet.",
                "A second day of prayer, on which the god may answer.",
                f"Another day of prayer. Roll {total(wisdom_terms(view))} or less on d20 to hold out, "
                "or the spell is barred until the next level.",
            )[state.first_days]
            facts = [
                ("Sacrifices", f"{daily_cost(view)} a day"),
                ("Chance of an answer", f"{known_chance(view)}% a day, {BEFORE_STANDING}"),
            ]
            return Status(state.first_days, STAGES, "stages", coming, facts)
        if is_questing(view):
            coming = "Carry out the god's quest, then report it done from this card's menu."
        elif state.quest:
            coming = "The quest is reported done. A GM grants the spell, or asks for more."
        else:
            coming = "A GM, speaking for the god, grants the spell or, more often, sets a small quest first."
        return Status(STAGES - 1, STAGES, "stages", coming, [("Quest", state.quest)] if state.quest else [])

    def edited(self, turn: T, before: Sheet) -> None:
        marks = turn.sheet.marks
        kept = tuple(mark for mark in marks if mark.kind != "bar" or turn.sheet.level <= mark.level)
        if len(kept) < len(marks):
            turn.change(marks=kept)
            turn.note(f"With the new level, {{who}} may ask again for {count(len(marks) - len(kept), 'barred spell')}.")

    def sheet_facts(self, view: V) -> Facts:
        return [("Casts", f"spells up to level {top_spell_level(view.sheet.level)}")]

    def helper_objections(self, view: V, helper: Any) -> list[str]:
        ours, theirs = view.sheet.deity, helper.deity
        if ours and theirs and key(ours) != key(theirs):
            return [f"Only a priest of {ours} can help with this ritual, and {helper.name} worships {theirs}."]
        return []

    def teaching_objections(self, view: V) -> list[str]:
        if bar := bar_on(view):
            return [f"A ritual for this spell has failed. The priest must reach level {bar.level + 1} first."]
        return []

    def decide(self, view: V, policy: str) -> Decision | None:
        return (complete_quest, None) if is_questing(view) else super().decide(view, policy)

    def what_ifs(self, view: V) -> list[WhatIf]:
        sheet, spec = view.sheet, view.spec
        if view.state.phase != "ritual":
            return []
        found = []
        if len(view.helpers) < self.most_helpers:
            found += [
                WhatIf(f"A level {level} priest of the same god helps", helpers=(Helper(level=level),))
                for level in sorted({sheet.level, max(sheet.level, SPELL_LEVELS_OPEN_AT[-1])})
            ]
        if view.started:
            return found
        if spec.spell_level > 1:
            lower = spec.spell_level - 1
            found.append(WhatIf(f"Ask for a weaker spell, of level {lower}", spec={"spell_level": lower}))
        if not sheet.endurance:
            found.append(WhatIf("Learn Endurance first (proficiency slots)", sheet={"endurance": True}))
        if later := next((level for level in SPELL_LEVELS_OPEN_AT if level > sheet.level), None):
            found.append(WhatIf(f"Wait until level {later}", sheet={"level": later}))
        return found


SYSTEM = Priest()
