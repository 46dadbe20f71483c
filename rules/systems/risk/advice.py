"""What a wizard is told before the one roll: its warnings, and the ways to better it."""

from rules.core import D6, WhatIf, total
from rules.systems.risk.models import LAB_GOLD, MOST_RISK, ChosenStudy, V
from rules.systems.risk.modifiers import (
    MISHAP_AT,
    TARGET,
    TUTOR_LEAD,
    books_lacking,
    chosen_risk,
    course,
    has_lab,
    has_tutor,
    library_worth,
    roll_terms,
)
from rules.systems.risk.study import can_work, change_study

SURE_BONUS = TARGET - 1
MOST_WHAT_IFS = 8


def warnings(view: V) -> list[str]:
    bonus, risk, found = total(roll_terms(view)), chosen_risk(view), []
    if bonus + D6.sides < TARGET:
        found.append("This roll cannot succeed. Making it will still bar the spell for good.")
    if bonus + 1 <= MISHAP_AT:
        found.append("A total of −1 or less is possible, and would add a Risk.")
    if risk and bonus > SURE_BONUS:
        found.append(f"Success is certain at +{SURE_BONUS}. Risk beyond that adds only danger.")
    if view.spec.lab and not has_lab(view):
        found.append(f"The lab gives nothing without {LAB_GOLD:,} gp of equipment on the sheet.")
    if risk and view.sheet.library_nearby and library_worth(view.sheet):
        found.append("The library is kept nearby, so an explosion would destroy it.")
    return found


def what_ifs(view: V) -> list[WhatIf]:
    if not can_work(view):
        return []
    risk, short = chosen_risk(view), SURE_BONUS - total(roll_terms(view))
    found = [WhatIf("Take no Risk", state={"risk": 0})] if risk else []
    enough = risk + short
    if short and 0 < enough <= MOST_RISK:
        found.append(WhatIf(f"Take Risk {enough}, just enough to be certain", state={"risk": enough}))
    if short > 1 and risk < MOST_RISK:
        found.append(WhatIf(f"Take Risk {risk + 1}", state={"risk": risk + 1}))
    if short > 0:
        found += longer_study(view) + ([] if view.started else resources(view))
    return found[:MOST_WHAT_IFS]


def longer_study(view: V) -> list[WhatIf]:
    if course(view) == "rushed":
        return [WhatIf("Study for the full week", first=(change_study, ChosenStudy(study="normal")))]
    if course(view) == "normal" and view.sheet.comforts:
        return [WhatIf("Turn to Extended Study", first=(change_study, ChosenStudy(study="extended")))]
    return []


def resources(view: V) -> list[WhatIf]:
    """What a draft can still add, the cheapest in consequences first."""
    sheet, spec, found = view.sheet, view.spec, []
    if has_lab(view) and not spec.lab:
        found.append(WhatIf("Use the lab and materials", spec={"lab": True}))
    if gold := books_lacking(view):
        found.append(WhatIf(f"Buy {gold:,} gp of books", sheet={"library": sheet.library + gold}, gold=gold))
    if not spec.written_copy:
        found.append(WhatIf("Find a written example", spec={"written_copy": True}))
    if not spec.familiar:
        found.append(WhatIf("Owe a favour to a familiar, if you have one", spec={"familiar": True}))
    if not has_tutor(view):
        level = sheet.level + TUTOR_LEAD
        found.append(WhatIf(f"Owe a steep price to a level {level} tutor", spec={"tutor_level": level}))
    if not spec.outsider:
        found.append(WhatIf("Owe a favour to an outsider", spec={"outsider": True}))
    return found
