"""What proposals, project cards and charts say."""

from rules.core import Facts, Status, Terms, count, total, working
from rules.systems.keld import design
from rules.systems.keld.models import Sheet, Spec, V
from rules.systems.keld.outfitting import EQUIPMENT, NO_HELPER, SERVANT, WIZARD_COST, assist_rating, help_terms
from rules.systems.keld.research import CYCLES_TO_HEAL, must_hand_over, target_terms

DISTRACTIONS = {"survival": "struggling to survive", "duties": "duties take over half of each day"}


def spell_facts(spec: Spec) -> Facts:
    to_channel = [(name, -harder) for name, harder in design.casting_terms(spec)]
    # A card already shows whichever of these was given.
    levels = [("Rank", str(design.rank(spec)))] * (spec.rank is None)
    levels += [("Energy Level", str(design.energy_level(spec)))] * (spec.energy_level is None)
    return [
        *levels,
        ("Fatigue", f"{design.fatigue(spec)}{_departures(design.fatigue_terms(spec))}"),
        ("Casting Difficulty", f"{_signed(total(to_channel))} to Channel{_departures(to_channel)}"),
    ]


def describe(view: V) -> Facts:
    spec, target = view.spec, target_terms(view)
    designed_at, now = design.research_difficulty(view), design.difficulty(view)
    moved = f"; now {now}" if now != designed_at else ""
    facts = [
        *spell_facts(spec),
        ("Research Difficulty", f"{designed_at} ({working(design.research_terms(view))}){moved}"),
    ]
    if not view.state.designed:
        facts.append(("Design roll", f"d20, {_needing(view.sheet.skill)}"))
    facts.append(("Research roll", f"d20, {_needing(total(target))} ({working(target)})"))
    if not view.started:  # afterwards the status shows it
        facts.append(("Lab and help", _help(view)))
    return facts


def status(view: V) -> Status:
    facts = [("Cycles spent", str(view.sheet.cycles.get(view.name, 0))), ("Lab and help", _help(view))]
    if view.sheet.wounds:
        facts.append(("Wounds", str(view.sheet.wounds)))
    if view.helpers and not view.sheet.has_visitor:
        facts.append(("Assisting mage", "Ask a mage to help before each roll, or they add nothing"))
    if view.sheet.has_visitor and assist_rating(view) is None:
        facts.append(("Assist rating", "0 until a GM rates the helper"))
    return Status(view.state.successes, design.difficulty(view), "successes", _next(view), facts)


def sheet_facts(sheet: Sheet) -> Facts:
    """A sheet's card leaves out values that are at their default, but rolls are made with these."""
    inputs = [Sheet.inputs()[name] for name in ("wealth", "status", "lab", "tools", "helper")]
    unchanged = [(one.label, one.show(one.default)) for one in inputs if getattr(sheet, one.name) == one.default]
    reach = f"enough for Rank {sheet.skill - 10}" if sheet.skill > 10 else "too low for any Rank"
    return [*unchanged, ("Research skill", f"{sheet.skill}, {reach}")]


def _next(view: V) -> str:
    sheet, state = view.sheet, view.state
    effects, cycle = count(state.owed, "accident effect"), f"A cycle ({count(view.rules.cycle_days, 'day')})"
    if state.setback == "failures":
        raised, needing = design.difficulty(view) + state.owed, _needing(total(target_terms(view)) - state.owed)
        return f"Choose: raise the Difficulty to {raised} (then {needing} passes), or take {effects}."
    if state.setback == "fumble":
        again = design.design_difficulty(view) + design.RUIN_PENALTY
        return f"Choose: lose every success and design again at Difficulty {again}, or take {effects}."
    if state.setback == "accident":
        return f"The accident is not over. Choose {count(state.owed, 'more effect')}."
    if not state.designed:
        return f"{cycle} of design, then a d20: {_needing(sheet.skill)}."
    if must_hand_over(view):
        return f"Researching it needs skill {design.skill_needed(view.spec)}. Hand the design to another mage."
    if sheet.wounds:
        return f"No research while wounded. Recover for {CYCLES_TO_HEAL * sheet.wounds} cycles."
    if sheet.distraction != "none":
        return f"No research while {DISTRACTIONS[sheet.distraction]}. Clear the sheet's Distraction when that ends."
    return f"{cycle} of research, then a d20: {_needing(total(target_terms(view)))}."


def charts() -> Facts:
    ranks = range(1, 7)
    costs = ["Rank" + "".join(f"{rank:>7}" for rank in ranks)]
    for level in (1, 2, 3):
        specs = [Spec(rank=rank, energy_level=level) for rank in ranks]
        cells = [f"{design.standard_fatigue(spec)}/−{design.standard_casting_difficulty(spec)}" for spec in specs]
        costs.append(f"EL {level}" + "".join(f"{cell:>7}" for cell in cells))
    rows = [
        (one.name, f"Wealth {one.cost}" if one.cost else "", _signed(one.bonus))
        for grades in EQUIPMENT.values()
        for one in grades.values()
    ]
    rows += [
        (NO_HELPER.name, "", _signed(NO_HELPER.bonus)),
        (SERVANT.name, f"Status {SERVANT.cost}", _signed(SERVANT.bonus)),
        ("wizard", f"Status {WIZARD_COST}", "rating"),
        ("mage", "their Status", "rating"),
    ]
    factors = [
        f"{name.replace('_', ' '):<21}{_signed(factor)}"
        for name, factor in design.EXISTING_SPELL_FACTORS.items()
        if name != "none"
    ]
    return [
        ("Standard Fatigue / Casting Difficulty", "\n".join(costs)),
        ("Existing spells and Research Difficulty", "\n".join(factors)),
        ("Help: cost and effect", "\n".join(f"{name:<16}{cost:<13}{effect}" for name, cost, effect in rows)),
    ]


def _help(view: V) -> str:
    terms = help_terms(view)
    shown = [(name, bonus) for name, bonus in terms if bonus or name not in ("library", "no materials")]
    return ", ".join(f"{name} {_signed(bonus)}" if bonus else name for name, bonus in shown)


def _departures(terms: Terms) -> str:
    """The working, unless the standard is all there is to it."""
    return f" ({working(terms)})" if any(value for _, value in terms[1:]) else ""


def _needing(target: int) -> str:
    return "only a 1" if target <= 1 else f"{min(target, 19)} or less"


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
