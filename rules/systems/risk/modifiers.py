"""The modifiers to the Learn Spell roll, the time that they take, and the odds tables."""

from itertools import groupby

from rules.core import Facts, Terms
from rules.systems.risk.household import apprentice_on, laboratory_on
from rules.systems.risk.models import LAB_GOLD, MONTH, WEEK, Rules, Sheet, Study, V

TARGET = 6
MISHAP_AT = -1
BOOKS_A_LEVEL = 1_000
SPELLBOOK_GOLD = 500
TUTOR_LEAD = 3
WITHDRAWAL = -4
STUDY = {"normal": 0, "rushed": -1, "extended": 1}
APPRENTICE = {"none": 0, "new": -1, "trained": 1}


def proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


def top_spell_level(level: int, rules: Rules) -> int:
    return min((level + 1) // 2, 6 if rules.bx else 9)


def chosen_risk(view: V) -> int:
    return view.spec.risk if view.state.risk is None else view.state.risk


def is_interrupted(view: V) -> bool:
    """Whether an Extended Study was paused, or more than a day has gone by since its last week."""
    state = view.state
    away = 0 if state.last_studied is None else view.sheet.today - state.last_studied
    return (state.study or view.spec.study) == "extended" and (state.interrupted or away > 1)


def course(view: V) -> Study:
    """The kind of study that counts now."""
    return "normal" if is_interrupted(view) else view.state.study or view.spec.study


def days_needed(view: V) -> int:
    return {"normal": WEEK, "rushed": 1, "extended": MONTH * view.spec.spell_level}[course(view)]


def days_left(view: V) -> int:
    return max(0, days_needed(view) - view.state.days_studied)


def roll_day(view: V) -> int:
    return view.sheet.today + days_left(view)


def has_lab(view: V) -> bool:
    return laboratory_on(view.sheet, roll_day(view)) >= LAB_GOLD


def uses_lab(view: V) -> bool:
    return view.spec.lab and has_lab(view)


def library_worth(sheet: Sheet) -> int:
    return sheet.library + SPELLBOOK_GOLD * sheet.spellbooks


def books_lacking(view: V) -> int:
    return max(0, BOOKS_A_LEVEL * view.spec.spell_level - library_worth(view.sheet))


def has_tutor(view: V) -> bool:
    """The tutor's level is checked on approval, so that a GM can make an exception."""
    return bool(view.spec.tutor_level or view.helpers)


def roll_terms(view: V) -> Terms:
    """Each modifier, as it will stand on the day of the roll."""
    sheet, spec, study = view.sheet, view.spec, course(view)
    return [
        ("Proficiency", proficiency(sheet.level)),
        ("spell level", -spec.spell_level),
        (f"{study} study", STUDY[study]),
        ("lab and materials", int(uses_lab(view))),
        ("library", int(not books_lacking(view))),
        ("written example", int(spec.written_copy)),
        ("familiar", int(spec.familiar)),
        ("outsider", int(spec.outsider)),
        ("tutor", int(has_tutor(view))),
        ("apprentice", APPRENTICE[apprentice_on(sheet, roll_day(view))]),
        ("Risk", chosen_risk(view)),
        ("withdrawal", WITHDRAWAL if sheet.withdrawal else 0),
        *view.gm_terms,
    ]


def odds_tables(rules: Rules) -> Facts:
    """The lowest face is 1, so five modifiers guarantee the base + 6, and seven the base + 8."""
    return [
        ("Base modifier", odds_table(rules, 0, "+")),
        ("Lowest total with lab, library, written example, familiar, and tutor or apprentice", odds_table(rules, 6)),
        ("Lowest total with Extended Study and an outsider as well", odds_table(rules, 8)),
    ]


def odds_table(rules: Rules, added: int, sign: str = "") -> str:
    def cells(level: int) -> str:
        castable = range(1, top_spell_level(level, rules) + 1)
        return "".join(f"{proficiency(level) - spell_level + added:>{sign}3}" for spell_level in castable)

    rows = ["Your   Spell level", "level" + "".join(f"{n:>3}" for n in range(1, top_spell_level(20, rules) + 1))]
    for row, alike in groupby(range(1, 21), cells):
        levels = list(alike)
        rows.append(f"{levels[0]}-{levels[-1]}".ljust(5) + row)
    return "\n".join(rows)
